/* rigproof's runtime for DragonBones, Spriter and OpenBone, as a C99 API. See docs/c-api.md.
 *
 * - A call that returns a status has worked only if that is RIGPROOF_OK. Otherwise its outputs are NULL or 0.
 * - A pointer may be NULL only where its comment says so. Text is UTF-8 and ends in NUL; a flag is 0 or not.
 * - The library keeps no pointer that you pass, but for a listener and its `context`.
 * - The library owns the structs that it hands out, and later versions add members at their ends. So a list
 *   is an array of pointers. Text in them is "" where there is none, and never NULL.
 * - An asset never changes, so any thread may use it. One thread at a time may use an instance.
 * - D, S and O mark what only DragonBones, Spriter or OpenBone has. Others answer RIGPROOF_UNSUPPORTED.
 * - By default each format plays by the conventions of its own player, and the comments here describe that.
 *   With `common_conventions` in the load options, a call means the same in each: see docs/library.md. */
#ifndef RIGPROOF_RIGPROOF_H
#define RIGPROOF_RIGPROOF_H

#include "rigproof/rigproof_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Versions and errors ---- */

/* Rises with each addition. The SONAME changes only if something is taken away. */
#define RIGPROOF_API_VERSION 4

/* The library's RIGPROOF_API_VERSION. It serves any program whose own is no higher. */
int32_t rigproof_api_version(void);
/* The release, such as "0.1.0". */
const char* rigproof_version(void);
/* Whether the library was built with this format. */
int32_t rigproof_has_format(rigproof_format format);

/* A few words for any status. */
const char* rigproof_status_text(rigproof_status status);
/* Why this thread's latest failed call failed. It lasts until the thread's next failure. */
const char* rigproof_last_error(void);

/* ---- Assets ---- */

/* Fills in the defaults. Pass `sizeof *options`. */
rigproof_status rigproof_load_options_init(rigproof_load_options* options, size_t size);

/* Reads a file and its atlases' JSON, but no image. `options` may be NULL. `atlases` may be NULL if their
 * count is 0, and they are then looked for beside the file. */
rigproof_status rigproof_asset_load(const char* path, const char* const* atlases, size_t atlas_count,
                                    const rigproof_load_options* options, rigproof_asset** asset);
/* The same from memory. It touches no file. */
rigproof_status rigproof_asset_parse(const rigproof_source* source, const rigproof_source* atlases,
                                     size_t atlas_count, const rigproof_load_options* options,
                                     rigproof_asset** asset);
/* The info lasts until the handle is freed. */
rigproof_status rigproof_asset_get_info(const rigproof_asset* asset, const rigproof_asset_info** info);
/* Its instances play on. NULL is ignored. */
void rigproof_asset_free(rigproof_asset* asset);

/* ---- Instances ---- */

/* `rig` names an armature or an entity, or is NULL for the first. */
rigproof_status rigproof_instance_create(const rigproof_asset* asset, const char* rig,
                                         rigproof_instance** instance);
/* Its own listener may do this. NULL is ignored. */
void rigproof_instance_free(rigproof_instance* instance);

/* Replaces the handle's listener; NULL removes it. `context` is yours, and may be NULL. */
rigproof_status rigproof_set_listener(rigproof_instance* instance, rigproof_listener listener, void* context);
/* Moves on by 0 or more seconds, poses the rig and calls the listener. Other calls show after the next one.
 * In DragonBones a step of 0 does nothing at all, so it does not pose. */
rigproof_status rigproof_advance(rigproof_instance* instance, double seconds);

/* ---- Playing ---- */

/* Fills in the defaults. Pass `sizeof *options`. */
rigproof_status rigproof_play_options_init(rigproof_play_options* options, size_t size);

/* Plays at once in place of all else, or in OpenBone of track 0. `times` is as in the options. */
rigproof_status rigproof_play(rigproof_instance* instance, const char* animation, int32_t times);
/* Cross-fades. `options` may be NULL. */
rigproof_status rigproof_fade(rigproof_instance* instance, const char* animation,
                              const rigproof_play_options* options);
/* O: fades once the animation before has run for `delay` seconds or, with 0, for one pass. */
rigproof_status rigproof_queue(rigproof_instance* instance, const char* animation, double delay,
                               const rigproof_play_options* options);

/* D: resumes the latest run if it is paused, or else plays it again. With none, plays the default animation.
 */
rigproof_status rigproof_play_default(rigproof_instance* instance, int32_t times);
/* D: as rigproof_play, but from a place in the animation. The second shows that place and holds it. */
rigproof_status rigproof_play_from(rigproof_instance* instance, const char* animation, double place,
                                   rigproof_time_unit unit, int32_t times);
rigproof_status rigproof_stop_at(rigproof_instance* instance, const char* animation, double place,
                                 rigproof_time_unit unit);
/* D: drops every run at once, without events. The pose stays. */
rigproof_status rigproof_reset(rigproof_instance* instance);

/* These steer an animation that is playing, and do nothing if it is not. In DragonBones that is its latest
 * run, and in OpenBone every track that plays it. A NULL `animation` means the latest one started, or in
 * OpenBone every track, unless the comment says otherwise. */

/* NULL means the whole rig, or in OpenBone the tracks that play now. Below 0 plays backwards. */
rigproof_status rigproof_set_speed(rigproof_instance* instance, const char* animation, double factor);
/* In Spriter it mixes a second animation in, with this share from 0 to 1, and so needs its name. */
rigproof_status rigproof_set_weight(rigproof_instance* instance, const char* animation, double weight);
/* Fires no events on the way. OpenBone seeks all tracks together, so it takes only NULL. */
rigproof_status rigproof_seek(rigproof_instance* instance, const char* animation, double seconds);
/* Holds the playhead or lets it go. NULL means every animation. */
rigproof_status rigproof_set_paused(rigproof_instance* instance, const char* animation, int32_t paused);
/* Ends it at once. NULL ends every animation, and in OpenBone the state machine and sounds too. */
rigproof_status rigproof_stop(rigproof_instance* instance, const char* animation);
/* D: `pause` holds the playhead meanwhile. */
rigproof_status rigproof_fade_out(rigproof_instance* instance, const char* animation, double seconds,
                                  int32_t pause);
/* D: steers a 1D blend node. */
rigproof_status rigproof_set_parameter(rigproof_instance* instance, const char* animation, double x);

/* D: by layer, which may be RIGPROOF_ANY_LAYER. */
rigproof_status rigproof_steer(rigproof_instance* instance, const char* animation, int32_t layer,
                               rigproof_control control, double value);
/* D: adds a bone to the run's mask, or takes it out. A NULL `bone` with `on` 0 clears the mask. */
rigproof_status rigproof_set_mask(rigproof_instance* instance, const char* animation, int32_t layer,
                                  const char* bone, int32_t on, int32_t with_children);

/* O: by track. The first two fail if it is empty. */
rigproof_status rigproof_set_track_speed(rigproof_instance* instance, int32_t track, double factor);
rigproof_status rigproof_set_track_weight(rigproof_instance* instance, int32_t track, double weight);
rigproof_status rigproof_stop_track(rigproof_instance* instance, int32_t track);

/* ---- Placing and dressing ---- */

/* Mirrors the rig, on top of any placement. */
rigproof_status rigproof_set_flip(rigproof_instance* instance, int32_t x, int32_t y);
/* Scales, turns and moves the rig. It turns from the x axis towards the y axis: clockwise where y is down. */
rigproof_status rigproof_set_placement(rigproof_instance* instance, double x, double y, double degrees,
                                       double scale_x, double scale_y);
/* D, O: NULL is the default skin. */
rigproof_status rigproof_set_skin(rigproof_instance* instance, const char* skin);
/* S: applies or removes a character map. NULL with `on` 0 removes all. */
rigproof_status rigproof_set_character_map(rigproof_instance* instance, const char* map, int32_t on);
/* D: shows one of a slot's displays, or nothing for -1. */
rigproof_status rigproof_set_display(rigproof_instance* instance, const char* slot, int32_t index);
/* D: puts a new rig of the same asset in a slot. A NULL `rig` removes one. */
rigproof_status rigproof_nest(rigproof_instance* instance, const char* slot, const char* rig);
/* D: a new handle, yours to free, on the rig that a slot shows; NULL if it shows none. Its advance, lists and
 * events are the root's. Its other calls have the nested rig's own names and space. */
rigproof_status rigproof_open_nested(rigproof_instance* instance, const char* slot,
                                     rigproof_instance** nested);
/* O: shows a template in place of a slot's text, or with NULL its own again. */
rigproof_status rigproof_set_text(rigproof_instance* instance, const char* slot, const char* text);
/* O: switches an emitter, and asks one for particles. */
rigproof_status rigproof_set_emitting(rigproof_instance* instance, const char* slot, int32_t emitting);
rigproof_status rigproof_emit_particles(rigproof_instance* instance, const char* slot, int32_t count);
/* O: brings springs to rest. */
rigproof_status rigproof_reset_physics(rigproof_instance* instance);

/* ---- Bones and slots ---- */

/* Turns, moves or scales one of the rig's own bones, whatever plays, until it is set again. NULL undoes it.
 */
rigproof_status rigproof_set_offset(rigproof_instance* instance, const char* bone,
                                    const rigproof_offset* offset);
rigproof_status rigproof_get_offset(rigproof_instance* instance, const char* bone, rigproof_offset* offset);
/* D: hides the bone's own slots, not those of its children. */
rigproof_status rigproof_set_bone_visible(rigproof_instance* instance, const char* bone, int32_t visible);
rigproof_status rigproof_get_bone_visible(rigproof_instance* instance, const char* bone, int32_t* visible);
/* D, as are the next three. */
rigproof_status rigproof_set_slot_visible(rigproof_instance* instance, const char* slot, int32_t visible);
/* Only runs of this animation or group then set the slot's display and colour. With NULL, all do. */
rigproof_status rigproof_set_display_controller(rigproof_instance* instance, const char* slot,
                                                const char* controller);
/* Shows all of your own texture in a rectangle of the slot's space. A NULL `texture` removes it. */
rigproof_status rigproof_attach(rigproof_instance* instance, const char* slot, const char* texture, double x,
                                double y, double width, double height);
/* On a nested rig: whether it takes its host's speed and animations. */
rigproof_status rigproof_set_inherit_animation(rigproof_instance* instance, int32_t inherit);

/* ---- Taking from another rig (D) ----
 * `donor` may be the instance's own asset, and the instance keeps what it needs of it. A NULL `rig` is its
 * first. Bones and slots are matched by name. If the donor does not fit, the call fails and changes nothing.
 */

/* Puts a display of the donor's slot `from_slot` in place of the slot's display `index`. NULL is the slot of
 * the same name, and -1 the current display. */
rigproof_status rigproof_replace_display(rigproof_instance* instance, const char* slot, int32_t index,
                                         const rigproof_asset* donor, const char* rig, const char* from_slot,
                                         const char* display);
/* The same with all the displays of a slot. */
rigproof_status rigproof_replace_displays(rigproof_instance* instance, const char* slot,
                                          const rigproof_asset* donor, const char* rig,
                                          const char* from_slot);
/* A NULL `skin` is the default one. The slots in `exclude` stay as they are; it may be NULL if their count is
 * 0. `clear_others` empties the slots that the skin has nothing for. */
rigproof_status rigproof_replace_skin(rigproof_instance* instance, const rigproof_asset* donor,
                                      const char* rig, const char* skin, const char* const* exclude,
                                      size_t exclude_count, int32_t clear_others);
/* With `keep_others`, the instance keeps its animations of other names. */
rigproof_status rigproof_replace_animations(rigproof_instance* instance, const rigproof_asset* donor,
                                            const char* rig, int32_t keep_others);
/* As rigproof_nest, with a rig of any asset. */
rigproof_status rigproof_nest_from(rigproof_instance* instance, const char* slot, const rigproof_asset* donor,
                                   const char* rig);

/* ---- State machines (O) ---- */

/* NULL is the first. Playing an animation ends it. */
rigproof_status rigproof_start_machine(rigproof_instance* instance, const char* machine);
/* The value is converted to the input's type. */
rigproof_status rigproof_set_input_flag(rigproof_instance* instance, const char* input, int32_t flag);
rigproof_status rigproof_set_input_number(rigproof_instance* instance, const char* input, double number);
rigproof_status rigproof_set_input_text(rigproof_instance* instance, const char* input, const char* text);
rigproof_status rigproof_fire(rigproof_instance* instance, const char* trigger);
/* Queues a pointer event, in the rig's space, for the next advance. */
rigproof_status rigproof_pointer(rigproof_instance* instance, rigproof_pointer_action action, double x,
                                 double y);
/* Forgets what scripts have set on bones and slots. */
rigproof_status rigproof_clear_overrides(rigproof_instance* instance);

/* ---- Sound (O). The library makes none: the listener gets orders for your mixer ---- */

/* `voice` may be NULL. */
rigproof_status rigproof_play_sound(rigproof_instance* instance, const char* sound, double volume,
                                    uint64_t* voice);
/* `seconds` of fade, or RIGPROOF_UNSET for the sound's own. */
rigproof_status rigproof_stop_sound(rigproof_instance* instance, uint64_t voice, double seconds);
rigproof_status rigproof_fade_sound(rigproof_instance* instance, uint64_t voice, double volume,
                                    double seconds);
/* A NULL `bus` is the master. */
rigproof_status rigproof_set_muted(rigproof_instance* instance, const char* bus, int32_t muted);
rigproof_status rigproof_get_muted(rigproof_instance* instance, const char* bus, int32_t* muted);

/* ---- Reading a frame ----
 * An answer lasts until the instance next changes or is asked the same again. The functions that give a hit
 * count as one, and so do those that give a playback. A list that a format lacks is empty. */

/* What to draw, back to front, nested rigs included. */
rigproof_status rigproof_get_draw_list(rigproof_instance* instance, const rigproof_draw_item* const** items,
                                       size_t* count);
/* The same for a GPU: one vertex buffer, one index buffer, and a draw call for each batch. Items that are
 * wholly transparent are left out. */
rigproof_status rigproof_get_batches(rigproof_instance* instance, const rigproof_batch_list** list);
/* Advances many instances, of any assets, quicker than one by one. Unless `buffers` is NULL, it also writes
 * their batches there for as long as they fit. All advance anyway. `written` may be NULL if `buffers` is. */
rigproof_status rigproof_advance_crowd(rigproof_instance* const* crowd, size_t count, double seconds,
                                       const rigproof_crowd_buffers* buffers, rigproof_crowd_counts* written);
/* Only writes: for the rest of a crowd that did not fit. It fails if not even the first instance fits. */
rigproof_status rigproof_write_crowd(rigproof_instance* const* crowd, size_t count,
                                     const rigproof_crowd_buffers* buffers, rigproof_crowd_counts* written);
/* The asset's textures. In D there follow those of each donor, and of your own attachments. An index stays
 * valid, since the list only grows. */
rigproof_status rigproof_get_textures(rigproof_instance* instance,
                                      const rigproof_texture_info* const** textures, size_t* count);
/* Where the asset's textures start in that list, or -1 if they are not there. */
rigproof_status rigproof_get_first_texture(rigproof_instance* instance, const rigproof_asset* asset,
                                           int32_t* index);
/* The rig that this handle plays, with the animations that it can play now. In D the call allocates. */
rigproof_status rigproof_get_rig(rigproof_instance* instance, const rigproof_rig_info** rig);
/* The rig's own, whether or not they show now. Spriter's slots are its objects. These two allocate. */
rigproof_status rigproof_get_bone_names(rigproof_instance* instance, const char* const** names,
                                        size_t* count);
rigproof_status rigproof_get_slot_names(rigproof_instance* instance, const char* const** names,
                                        size_t* count);
/* The answer is NULL for a bone without a parent. In Spriter it changes with the keys. */
rigproof_status rigproof_get_parent(rigproof_instance* instance, const char* bone, const char** parent);
/* D */
rigproof_status rigproof_get_slot(rigproof_instance* instance, const char* slot, const rigproof_slot** shown);
/* In file order. Names may repeat, and in Spriter bones come and go with the keys. */
rigproof_status rigproof_get_bones(rigproof_instance* instance, const rigproof_bone* const** bones,
                                   size_t* count);
/* One bone's matrix, as in rigproof_bone. It fails if no bone has that name at this moment. */
rigproof_status rigproof_get_bone_matrix(rigproof_instance* instance, const char* bone, double matrix[6]);
/* Spriter's action points and OpenBone's point attachments. */
rigproof_status rigproof_get_points(rigproof_instance* instance, const rigproof_bone* const** points,
                                    size_t* count);
rigproof_status rigproof_get_boxes(rigproof_instance* instance, const rigproof_box* const** boxes,
                                   size_t* count);
/* Spriter's variables, and its tags that are on. */
rigproof_status rigproof_get_variables(rigproof_instance* instance, const rigproof_value* const** variables,
                                       size_t* count);
rigproof_status rigproof_get_tags(rigproof_instance* instance, const rigproof_value* const** tags,
                                  size_t* count);
/* Each layer of OpenBone's state machine, with its state as text, or no value before it enters one. */
rigproof_status rigproof_get_states(rigproof_instance* instance, const rigproof_value* const** layers,
                                    size_t* count);
/* O: an input of the running state machine. */
rigproof_status rigproof_get_input(rigproof_instance* instance, const char* input,
                                   const rigproof_value** value);

/* `animation` is as for the calls that steer, and may be NULL; of OpenBone's tracks, the lowest counts. The
 * answer is NULL if it is not playing. */
rigproof_status rigproof_get_playback(rigproof_instance* instance, const char* animation,
                                      const rigproof_playback** playback);
/* D: the same by layer, which may be RIGPROOF_ANY_LAYER. */
rigproof_status rigproof_get_run(rigproof_instance* instance, const char* animation, int32_t layer,
                                 const rigproof_playback** playback);
/* O: the answer is NULL if the track is empty. */
rigproof_status rigproof_get_track(rigproof_instance* instance, int32_t track,
                                   const rigproof_playback** playback);
/* The `source` of this rig's own events. It is 0 but in DragonBones. */
rigproof_status rigproof_get_id(rigproof_instance* instance, uint64_t* id);

/* The hindmost box that holds the point, or NULL. */
rigproof_status rigproof_hit_point(rigproof_instance* instance, double x, double y, const rigproof_hit** hit);
/* D: the box whose outline the segment crosses first. O: the hindmost that it touches. NULL if none. */
rigproof_status rigproof_hit_segment(rigproof_instance* instance, double from_x, double from_y, double to_x,
                                     double to_y, const rigproof_hit** hit);
/* Whether the slot shows a box that holds the point. In O it is the area that pointer listeners use. */
rigproof_status rigproof_hit_slot(rigproof_instance* instance, const char* slot, double x, double y,
                                  int32_t* inside);
/* D: as rigproof_hit_segment, for one slot. */
rigproof_status rigproof_hit_slot_segment(rigproof_instance* instance, const char* slot, double from_x,
                                          double from_y, double to_x, double to_y, const rigproof_hit** hit);

#ifdef __cplusplus
}
#endif

#endif
