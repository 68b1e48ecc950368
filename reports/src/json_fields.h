#pragma once

#include "diff/verdict.h"

// The keys of report.json. Writing and reading both go through these lists, so they cannot drift apart.
// `field` takes a key and a member; `Self` is the struct, const when it is written.
namespace rigproof::reports {

template <class Self, class Wanted>
concept Is = std::is_same_v<std::remove_const_t<Self>, Wanted>;

void list_fields(Is<diff::Tally> auto& tally, auto& field) {
  field("values", tally.values);
  field("identical", tally.identical);
  field("events", tally.events);
  field("non_finite", tally.non_finite);
  field("max_error", tally.max_error);
  field("tolerance_used", tally.max_usage);
}

void list_fields(Is<diff::Difference> auto& difference, auto& field) {
  field("frame", difference.frame);
  field("kind", difference.subject.kind);
  field("name", difference.subject.name);
  field("expected", difference.expected);
  field("actual", difference.actual);
  field("group", difference.group);
  field("part", difference.subject.part);
  field("component", difference.component);
  field("error", difference.error);
  field("tolerance_used", difference.usage);
}

void list_fields(Is<diff::Suspect> auto& suspect, auto& field) {
  field("feature", suspect.feature);
  field("detail", suspect.detail);
  field("share_wrong", suspect.share_wrong);
  field.unless_empty("acted_before", suspect.acted_before);
  field.unless_empty("experiment", suspect.experiment);
  field.unless_empty("place", suspect.place);
}

void list_fields(Is<diff::Fact> auto& fact, auto& field) {
  field("label", fact.label);
  field("value", fact.value);
}

void list_fields(Is<diff::Finding> auto& finding, auto& field) {
  field("origin", finding.origin);
  field("class", finding.pattern);
  field("note", finding.note);
  field("lag", finding.lag);
  field("event_fault", finding.event_fault);
  field.unless_empty("has_defect", finding.has_defect);
  field("suspects", finding.suspects);
  field("facts", finding.facts);
  field("cause", finding.cause);
}

void list_fields(Is<diff::Symptom> auto& symptom, auto& field) {
  field("kind", symptom.kind);
  field("frame", symptom.frame);
  field("clear_frame", symptom.clear_frame);
  field("error", symptom.error);
  field("count", symptom.count);
}

void list_fields(Is<diff::ScenarioVerdict> auto& scenario, auto& field) {
  field("name", scenario.name);
  field("status", scenario.status);
  list_fields(scenario.tally, field);
  field("index", scenario.index);
  field("frames", scenario.frames);
  field("reference", scenario.reference);
  field("tolerance", scenario.tolerance);
  field("compared", scenario.compared);
  field("not_compared", scenario.not_compared);
  field("reproduce", scenario.reproduce);
  field.unless_empty("boundary", scenario.boundary);
  field.unless_empty("native_reference", scenario.native_reference);
  field.unless_empty("unconfirmed", scenario.unconfirmed);
  field.unless_empty("frames_not_compared", scenario.frames_not_compared);
  field.unless_empty("unseen_groups", scenario.unseen_groups);
  field.unless_empty("wrong_groups", scenario.wrong_groups);
  field.unless_empty("findings", scenario.findings);
  field.unless_empty("symptoms", scenario.symptoms);
  field.unless_empty("event_differences", scenario.event_differences);
  field.unless_empty("trouble", scenario.trouble);
  field.unless_empty("trouble_cause", scenario.trouble_cause);
  field.unless_empty("message", scenario.message);
  field.unless_empty("stderr", scenario.standard_error);
  field.unless_empty("features", scenario.features);
  field.unless_empty("unseen_features", scenario.unseen_features);
  field.unless_empty("defects", scenario.defects);
  field.unless_empty("reason", scenario.reason);
  field.unless_empty("worse_than_listed", scenario.worse_than_listed);
}

void list_fields(Is<diff::AssetVerdict> auto& asset, auto& field) {
  field("asset", asset.asset);
  field("path", asset.path);
  field("index", asset.index);
  field("format", asset.format);
  field("atlases", asset.atlases);
  field.unless_empty("short_name", asset.short_name);
  field.unless_empty("digest", asset.digest);
  field.unless_empty("y_up", asset.y_up);
  field.unless_empty("message", asset.error);
  field.unless_empty("warnings", asset.warnings);
  field.unless_empty("notes", asset.notes);
  field.unless_empty("boundaries_left_out", asset.boundaries_left_out);
}

void list_fields(Is<diff::PortDefect> auto& defect, auto& field) {
  field("name", defect.name);
  field("present", defect.present);
}

void list_fields(Is<diff::Shard> auto& shard, auto& field) {
  field("index", shard.index);
  field("count", shard.count);
}

void list_fields(Is<diff::FeatureRow> auto& row, auto& field) {
  field("format", row.format);
  field("feature", row.feature);
  field("passed", row.passed);
  field("failed", row.failed);
  field("inconclusive", row.inconclusive);
  field.unless_empty("refused", row.refused);
}

void list_fields(Is<diff::RunVerdict> auto& run, auto& field) {
  field("subject", run.subject);
  field.unless_empty("name", run.name);
  field("tolerance", run.tolerance);
  field("fields", run.required);
  field.unless_empty("position_tolerance", run.position_tolerance);
  field.unless_empty("without", run.without);
  field.unless_empty("ignored", run.ignored);
  field.unless_empty("unmatched_filters", run.unmatched_filters);
  field.unless_empty("judge", run.judge);
  field.unless_empty("waived", run.waived);
  field.unless_empty("port_defects", run.port_defects);
  field("shard", run.shard);
  field("plan", run.plan);
}

}  // namespace rigproof::reports
