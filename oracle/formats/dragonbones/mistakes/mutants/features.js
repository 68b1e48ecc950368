// Which features each method of the core implements. A method that serves everything, such as the main loop
// of a state or the parser's loop over keys, has none. The table was fixed before any mutant was diagnosed.

const TWEENS = 'stepped linear easing bezier multi-bezier';
const INHERITANCE = 'hierarchy inherit-translation inherit-rotation inherit-scale inherit-reflection';

/** @type {[string, RegExp][]} The first line that fits counts. */
const TABLE = [
  [`${INHERITANCE} flip bone-offset`, /^Bone\._updateGlobalTransformMatrix$/],
  [INHERITANCE, /\._parseBone$/],
  ['flip', /^Armature\.(set )?flip[XY]$/],
  ['translate', /^BoneTranslateTimelineState\./],
  ['rotate skew', /^BoneRotateTimelineState\./],
  ['rotate skew extra-turns', /\._parseBoneRotateFrame$/],
  ['scale', /^BoneScaleTimelineState\.|\._parseBoneScaleFrame$/],
  ['all-in-one', /^BoneAllTimelineState\./],
  ['all-in-one extra-turns', /\._parseBoneAllFrame$/],
  ['easing', /\._getEasingValue$/],
  ['bezier multi-bezier', /\.(_getEasingCurveValue|_getCurvePoint|_samplingEasingCurve)$/],
  [TWEENS, /^TweenTimelineState\._on(ArriveAt|Update)Frame$|\._parseTweenFrame$/],
  ['loop reverse timeline-scale timeline-offset', /^TimelineState\._setCurrentTime$/],
  ['seek', /^AnimationState\.set currentTime$|^ActionTimelineState\.setCurrentTime$/],
  ['stop', /^AnimationState\.(play|stop)$|^Animation\.stop$/],
  ['ik', /^IKConstraint(Data)?\.|\._parseIKConstraint$/],
  ['ik-timeline', /^IKConstraintTimelineState\.|\._parseIKConstraintFrame$/],
  ['path', /^Path(Constraint|ConstraintData|DisplayData)\.|\._parsePath(Constraint)?$/],
  ['path', /\._get(Position|Spacing|Rotate)Mode$/],
  ['display', /^SlotDisplayTimelineState\.|\.(_parseSlotDisplayFrame|_setDisplayIndex|set displayIndex)$/],
  [
    'color color-offset',
    /^(SlotColorTimelineState|ColorTransform)\.|\._parse(SlotColorFrame|ColorTransform)$/,
  ],
  ['blend-mode', /\._getBlendMode$/],
  ['z-order', /^ZOrderTimelineState\.|\.(_parseZOrderFrame|_sortZOrder)$/],
  ['z-order z-index', /\.(_onSortSlots|_setZOrder)$/],
  ['z-index', /^SlotZIndexTimelineState\./],
  ['alpha', /^AlphaTimelineState\.|\._updateAlpha$/],
  ['skin borrowed-skin', /\.replaceSkin$/],
  ['image', /\._parsePivot$/],
  ['image trim rotated-region atlas-scale', /^ObjectDataParser\.parseTextureAtlasData$/],
  ['mesh skinning', /\._parse(Geometry|Mesh)$/],
  ['deform', /^DeformTimelineState\.|\.(_parseSlotDeformFrame|updateDeformVertices)$/],
  ['deform surface', /\._parseDeformFrame$/],
  ['surface', /^Surface(Data|TimelineState)?\./],
  [
    'nested nested-swap action inherit-animation',
    /^Slot\._updateDisplay$|\.(_buildChildArmature|set childArmature)$/,
  ],
  ['fade fade-event', /^AnimationState\.(_advanceFadeTime|fadeOut)$/],
  ['fade layer', /^Animation\._fadeOut$/],
  ['fade layer weight', /^BlendState\./],
  ['weight', /^AnimationState\.set weight$/],
  ['bone-mask', /\.containsBoneMask$/],
  [
    'blend-node blend-1d',
    /^Animation(Progress|Weight|Parameters)TimelineState\.|\.(addState|activeTimeline)$/,
  ],
  ['blend-1d', /\._getAnimationBlendType$/],
  ['playback-event frame-event sound', /^ActionTimelineState\.update$/],
  ['frame-event sound action', /\.(_onCrossFrame|actionDataToInstance|_getActionType|_mergeActionFrame)$/],
  ['frame-event sound action', /\._parseAction(Frame|DataInFrame)$/],
  ['frame-event sound action user-data', /\._parseActionData$/],
  ['user-data', /^UserData\./],
  ['hit-test', /\.(containsPoint|\w*[iI]ntersectsSegment|_computeOutCode)$/],
  ['bounding-box hit-test', /\.(_parse(Polygon)?BoundingBox|_getBoundingBoxType|getBoundingBox)$/],
];

/** @param {string} method `Class.method`. */
export const featuresOf = (method) => TABLE.find(([, pattern]) => pattern.test(method))?.[0].split(' ') ?? [];
