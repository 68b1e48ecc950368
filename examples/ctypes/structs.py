"""The structs and constants of rigproof/rigproof_types.h."""

import sys
from ctypes import CFUNCTYPE, POINTER, Structure, c_char_p, c_double, c_int32, c_size_t, c_uint32, c_uint64, c_void_p

UNSET = -sys.float_info.max
UNSUPPORTED = 3
FORMATS = {"dragonbones": 1, "spriter": 2, "openbone": 3}
FADE_MODES = ["same_layer_and_group", "same_layer", "same_group", "all", "single"]
ANY_LAYER = -2**31
TIME_UNITS = ["time", "frame", "progress"]
CONTROLS = "speed weight time paused parameter times auto_fade_out fade_out fade_out_playing".split()
OFFSET_MODES = ["additive", "override", "none"]
POINTER_ACTIONS = ["down", "up", "move"]
SHAPES = ["rectangle", "ellipse", "polygon"]
BLENDS = """normal add alpha darken difference erase hard_light invert layer lighten multiply overlay screen
    subtract""".split()
EVENT_TYPES = """custom start loop complete fade_in fade_in_complete fade_out fade_out_complete sound stop_sound
    fade_sound mute variable tag input state script_log script_error""".split()
NO_VALUE, FLAG, NUMBER, TEXT = range(4)

Doubles = POINTER(c_double)
Indices = POINTER(c_uint32)
Texts = POINTER(c_char_p)
Color = c_double * 4
Matrix = c_double * 6


def struct(title, /, **fields):
    return type(title, (Structure,), {"_fields_": list(fields.items())})


LoadOptions = struct(
    "LoadOptions", size=c_size_t, format=c_int32, reference_defects=c_int32, script_call_seconds=c_double,
    script_load_seconds=c_double, script_memory_bytes=c_size_t, common_conventions=c_int32, scale=c_double,
    atlas_scale=c_double)
PlayOptions = struct(
    "PlayOptions", size=c_size_t, duration=c_double, times=c_int32, layer=c_int32, speed=c_double, weight=c_double,
    start=c_double, auto_fade_out=c_double, others=c_int32, additive=c_int32, display_control=c_int32,
    reset_to_pose=c_int32, group=c_char_p, mask=Texts, mask_count=c_size_t, length=c_double)
Offset = struct(
    "Offset", x=c_double, y=c_double, rotation=c_double, skew=c_double, scale_x=c_double, scale_y=c_double,
    mode=c_int32)

AnimationInfo = struct("AnimationInfo", name=c_char_p, duration=c_double)
BoneInfo = struct("BoneInfo", name=c_char_p, parent=c_int32, length=c_double)
ArmatureInfo = struct(
    "ArmatureInfo", bones=POINTER(POINTER(BoneInfo)), bone_count=c_size_t, slots=c_void_p, slot_count=c_size_t,
    bounds=c_double * 4, canvas=Doubles)
RigInfo = struct(
    "RigInfo", name=c_char_p, animations=POINTER(POINTER(AnimationInfo)), animation_count=c_size_t, skins=Texts,
    skin_count=c_size_t, character_maps=Texts, character_map_count=c_size_t, machines=Texts, machine_count=c_size_t,
    armature=POINTER(ArmatureInfo))

Mask = struct("Mask", slot=c_char_p, vertices=Doubles, vertex_count=c_size_t, indices=Indices, index_count=c_size_t)
Stroke = struct("Stroke", color=Color, width=c_double)
Text = struct(
    "Text", content=c_char_p, font=c_char_p, align=c_char_p, size=c_double, weight=c_double, width=c_double,
    height=c_double, color=Color, matrix=Matrix, outline=POINTER(Stroke))
DrawItem = struct(
    "DrawItem", name=c_char_p, texture=c_char_p, texture_index=c_int32, blend=c_int32, vertices=Doubles, uvs=Doubles,
    vertex_count=c_size_t, indices=Indices, index_count=c_size_t, color=Color, color_offset=Color,
    attachment=c_char_p, kind=c_char_p, corners=Doubles, dark=Doubles, vertex_colors=Doubles, mask=POINTER(Mask),
    stroke=POINTER(Stroke), text=POINTER(Text))
Bone = struct("Bone", name=c_char_p, matrix=Matrix, nested=c_int32)
Box = struct("Box", name=c_char_p, attachment=c_char_p, vertices=Doubles, vertex_count=c_size_t, shape=c_int32)
Hit = struct("Hit", name=c_char_p, crossings=Doubles, normals=Doubles)
Slot = struct("Slot", index=c_int32, display=c_char_p, matrix=Matrix, visible=c_int32)
Playback = struct(
    "Playback", animation=c_char_p, time=c_double, finished=c_int32, playing=c_int32, fading=c_int32, layer=c_int32,
    passes_done=c_int32, total_time=c_double)
Value = struct("Value", owner=c_char_p, name=c_char_p, text=c_char_p, number=c_double, type=c_int32)

Sound = struct(
    "Sound", file=c_char_p, bus=c_char_p, cause=c_char_p, voice=c_uint64, volume=c_double, panning=c_double,
    rate=c_double, seconds=c_double, loop=c_int32)
Event = struct(
    "Event", type=c_int32, track=c_int32, name=c_char_p, animation=c_char_p, time=c_double, source=c_uint64,
    rig=c_char_p, bone=c_char_p, slot=c_char_p, ints=Doubles, int_count=c_size_t, floats=Doubles,
    float_count=c_size_t, strings=Texts, string_count=c_size_t, value=POINTER(Value), sound=POINTER(Sound))
Listener = CFUNCTYPE(None, POINTER(Event), c_void_p)
