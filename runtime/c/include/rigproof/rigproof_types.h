/* The types of the C API. Include rigproof/rigproof.h, which states the rules.
 * Later versions add values to every list of constants, so pass over those that you do not know. */
#ifndef RIGPROOF_RIGPROOF_TYPES_H
#define RIGPROOF_RIGPROOF_TYPES_H

#include <float.h>
#include <stddef.h>
#include <stdint.h>

typedef struct rigproof_asset rigproof_asset;
typedef struct rigproof_instance rigproof_instance;

typedef int32_t rigproof_status;
enum {
  RIGPROOF_OK = 0,
  RIGPROOF_BAD_CALL = 1,    /* NULL, the wrong kind of handle, an unknown name, a number out of range. */
  RIGPROOF_BAD_ASSET = 2,   /* A file is unreadable or broken. */
  RIGPROOF_UNSUPPORTED = 3, /* The format, or this build or version of the library, has no such thing. */
  RIGPROOF_OUT_OF_MEMORY = 4,
  RIGPROOF_INTERNAL_ERROR = 5 /* A fault of the library, or an exception from a listener. */
};

typedef int32_t rigproof_format;
enum { RIGPROOF_FORMAT_AUTO = 0, RIGPROOF_DRAGONBONES = 1, RIGPROOF_SPRITER = 2, RIGPROOF_OPENBONE = 3 };

/* Leaves a number to the asset. */
#define RIGPROOF_UNSET (-DBL_MAX)

/* ---- What you pass ---- */

/* A file in memory. This struct never grows. */
typedef struct rigproof_source {
  const char* name; /* For messages. May be NULL. */
  const void* bytes;
  size_t size;
} rigproof_source;

typedef struct rigproof_load_options {
  size_t size;
  rigproof_format format;    /* AUTO, the default, tells it from the content, which takes a second parse. */
  int32_t reference_defects; /* Reproduces the reference's known faults. A game leaves it 0. */
  /* O: what each script may use. */
  double script_call_seconds;
  double script_load_seconds;
  size_t script_memory_bytes;
  int32_t common_conventions; /* Since version 2. Its instances play as those of the C++ API do [0]. */
  /* Since version 3, and D's. */
  double scale; /* Multiplies every length [1]. */
  double
      atlas_scale; /* The skeleton's units in one texel: 2 for atlases of half the size [1: as they state]. */
} rigproof_load_options;

/* Which running animations make way for a new one. */
typedef int32_t rigproof_fade_mode;
enum {
  RIGPROOF_FADE_SAME_LAYER_AND_GROUP = 0,
  RIGPROOF_FADE_SAME_LAYER = 1,
  RIGPROOF_FADE_SAME_GROUP = 2,
  RIGPROOF_FADE_ALL = 3,
  RIGPROOF_FADE_SINGLE = 4 /* None, and if the animation already runs on that layer, it just goes on. */
};

/* Times are in seconds. An option that the format lacks must keep its default, which is in brackets. */
typedef struct rigproof_play_options {
  size_t size;
  double duration; /* Of the fade [UNSET: in D the asset decides, in S and O 0]. */
  int32_t times;   /* Passes; 0 loops for ever [-1: the asset decides, and O loops]. */
  int32_t layer;   /* D, and O's track [0]. */
  double speed;    /* D, O [UNSET]. */
  double weight;   /* D, O [1]. */
  /* The rest is D's. */
  double start;              /* [0] */
  double auto_fade_out;      /* Fades out over this long once it completes [UNSET: it stays]. */
  rigproof_fade_mode others; /* [SAME_LAYER_AND_GROUP] */
  int32_t additive;          /* Takes no weight from lower layers [0]. */
  int32_t display_control;   /* Sets displays and colours [1]. */
  int32_t reset_to_pose;     /* What it does not animate returns to the setup pose [1]. */
  const char* group;         /* [NULL] */
  const char* const* mask;   /* The bones that it moves [NULL: all]. */
  size_t mask_count;
  double length; /* Since version 3. Above 0, a pass is only this long, from `start` [0]. */
} rigproof_play_options;

/* D: of a place in an animation. Progress runs from 0 to 1. */
typedef int32_t rigproof_time_unit;
enum { RIGPROOF_SECONDS = 0, RIGPROOF_FRAMES = 1, RIGPROOF_PROGRESS = 2 };

/* D: the latest run on any layer. */
#define RIGPROOF_ANY_LAYER INT32_MIN

/* D: what rigproof_steer sets, and what its value then is. */
typedef int32_t rigproof_control;
enum {
  RIGPROOF_CONTROL_SPEED = 0,
  RIGPROOF_CONTROL_WEIGHT = 1,
  RIGPROOF_CONTROL_TIME = 2,            /* Seconds, as in rigproof_seek. */
  RIGPROOF_CONTROL_PAUSED = 3,          /* A flag. */
  RIGPROOF_CONTROL_PARAMETER = 4,       /* Of a 1D blend node. */
  RIGPROOF_CONTROL_TIMES = 5,           /* Passes; 0 loops for ever. */
  RIGPROOF_CONTROL_AUTO_FADE_OUT = 6,   /* Seconds, or RIGPROOF_UNSET for none. */
  RIGPROOF_CONTROL_FADE_OUT = 7,        /* Seconds, during which its playhead is held. */
  RIGPROOF_CONTROL_FADE_OUT_PLAYING = 8 /* Seconds, during which it plays on. */
};

typedef int32_t rigproof_offset_mode;
enum {
  RIGPROOF_OFFSET_ADDITIVE = 0, /* On top of the animated pose, in the parent's space. Scales multiply. */
  RIGPROOF_OFFSET_OVERRIDE = 1, /* The bone's whole pose, in the rig's space. */
  RIGPROOF_OFFSET_NONE = 2      /* It is ignored. */
};

/* What a game adds to a bone. This struct never grows. Start from RIGPROOF_NO_OFFSET. */
typedef struct rigproof_offset {
  double x;
  double y;
  double rotation; /* Radians from the x axis towards the y axis. */
  double skew;     /* D, O: radians by which the y axis turns further. */
  double scale_x;
  double scale_y;
  rigproof_offset_mode mode;
} rigproof_offset;

#define RIGPROOF_NO_OFFSET \
  { 0, 0, 0, 0, 1, 1, RIGPROOF_OFFSET_ADDITIVE }

typedef int32_t rigproof_pointer_action;
enum { RIGPROOF_POINTER_DOWN = 0, RIGPROOF_POINTER_UP = 1, RIGPROOF_POINTER_MOVE = 2 };

/* ---- What an asset holds ---- */

typedef struct rigproof_animation_info {
  const char* name;
  double duration; /* Seconds for one pass. */
} rigproof_animation_info;

typedef struct rigproof_bone_info {
  const char* name;
  int32_t parent; /* An earlier one of the same list, or -1. */
  double length;
} rigproof_bone_info;

typedef struct rigproof_slot_info {
  const char* name;
  const char* bone;
  const char* const* displays; /* Of the default skin. */
  size_t display_count;
} rigproof_slot_info;

/* A rectangle is x and y of its top left corner, then its width and its height. */
typedef struct rigproof_armature_info {
  const rigproof_bone_info* const* bones;
  size_t bone_count;
  const rigproof_slot_info* const* slots;
  size_t slot_count;
  double bounds[4];      /* Of the setup pose, as the editor measured it. */
  const double* canvas;  /* A rectangle, or NULL. */
  int32_t background;    /* The canvas's colour as 0xRRGGBB, or -1. */
  const char* user_data; /* As JSON. */
  const char* default_animation;
  double frame_rate;
} rigproof_armature_info;

typedef struct rigproof_rig_info {
  const char* name;
  const rigproof_animation_info* const* animations;
  size_t animation_count;
  const char* const* skins;
  size_t skin_count;
  const char* const* character_maps;
  size_t character_map_count;
  const char* const* machines;
  size_t machine_count;
  const rigproof_armature_info* armature; /* Since version 3. D, else NULL. */
} rigproof_rig_info;

typedef struct rigproof_texture_info {
  const char* name;      /* As draw items have it. */
  const char* source;    /* A path from the atlas or the asset, a `data:` URL, or "" if there is no file. */
  int32_t premultiplied; /* Its pixels are. Colours in this API never are. */
  /* O: how to sample it, in the document's words. */
  const char* min_filter;
  const char* mag_filter;
  const char* wrap_x;
  const char* wrap_y;
} rigproof_texture_info;

typedef struct rigproof_font_info {
  const char* family;
  const char* source; /* As a texture's. */
  double weight;
  int32_t italic;
} rigproof_font_info;

typedef struct rigproof_audio_info {
  const char* name;   /* As events have it in `file`. */
  const char* source; /* As a texture's. */
} rigproof_audio_info;

/* A sound's gain is its own volume times its bus's and the master's, whose name is "". */
typedef struct rigproof_bus_info {
  const char* name;
  double volume;
  int32_t muted;
} rigproof_bus_info;

typedef struct rigproof_asset_info {
  rigproof_format format;
  int32_t y_up; /* Otherwise y points down. */
  const rigproof_rig_info* const* rigs;
  size_t rig_count;
  const rigproof_texture_info* const* textures;
  size_t texture_count;
  const char* const* warnings; /* What was wrong in the files, but did not stop them from loading. */
  size_t warning_count;
  /* The rest is O's. */
  const rigproof_font_info* const* fonts;
  size_t font_count;
  const rigproof_audio_info* const* audio_files;
  size_t audio_file_count;
  const rigproof_bus_info* const* buses;
  size_t bus_count;
} rigproof_asset_info;

/* ---- What a frame holds. Vertices are x, y pairs in the root rig's space; colours are r, g, b, a ---- */

typedef int32_t rigproof_blend;
enum {
  RIGPROOF_BLEND_NORMAL = 0,
  RIGPROOF_BLEND_ADD = 1,
  RIGPROOF_BLEND_ALPHA = 2,
  RIGPROOF_BLEND_DARKEN = 3,
  RIGPROOF_BLEND_DIFFERENCE = 4,
  RIGPROOF_BLEND_ERASE = 5,
  RIGPROOF_BLEND_HARD_LIGHT = 6,
  RIGPROOF_BLEND_INVERT = 7,
  RIGPROOF_BLEND_LAYER = 8,
  RIGPROOF_BLEND_LIGHTEN = 9,
  RIGPROOF_BLEND_MULTIPLY = 10,
  RIGPROOF_BLEND_OVERLAY = 11,
  RIGPROOF_BLEND_SCREEN = 12,
  RIGPROOF_BLEND_SUBTRACT = 13
};

typedef struct rigproof_mask {
  const char* slot;
  const double* vertices;
  size_t vertex_count;
  const uint32_t* indices;
  size_t index_count;
} rigproof_mask;

typedef struct rigproof_stroke {
  double color[4];
  double width;
} rigproof_stroke;

/* What to write in a box that is centred on the origin of `matrix`. */
typedef struct rigproof_text {
  const char* content;
  const char* font;  /* Families, as in CSS. */
  const char* align; /* "left", "center" or "right". */
  double size;
  double weight;
  double width;
  double height;
  double color[4];
  double matrix[6];
  const rigproof_stroke* outline; /* Or NULL. */
} rigproof_text;

/* Textured triangles. A pixel is texel * color + color_offset. */
typedef struct rigproof_draw_item {
  const char* name;      /* The slot, or "slot/child" inside a nested rig. */
  const char* texture;   /* "" is plain colour. O's "@openbone/particle-dot" is a soft dot that you supply. */
  int32_t texture_index; /* Into rigproof_get_textures, or -1 for those two. */
  rigproof_blend blend;
  const double* vertices;
  const double* uvs; /* A pair for each vertex, from the top left: 0 to 1, unless in pixels. NULL if none. */
  size_t vertex_count;
  const uint32_t* indices; /* Three for each triangle. */
  size_t index_count;
  double color[4];
  double color_offset[4];
  const char* attachment; /* S: the image, after character maps. O: the attachment. */
  const char* kind;       /* O: the attachment's type, such as "region", "text" or "particles". */
  /* Each of the rest is NULL where it does not apply. */
  const double* corners;         /* S: four vertices, of the image before an atlas trimmed it. */
  const double* dark;            /* O: a colour. A pixel's rgb is dark + (color - dark) * texel. */
  const double* vertex_colors;   /* O: a colour for each vertex, in place of `color`. */
  const rigproof_mask* mask;     /* O: draw only where its triangles are. */
  const rigproof_stroke* stroke; /* O: a line along the vertices. */
  const rigproof_text* text;     /* O */
  /* Since version 2. Set where the atlas does not state its width, or its height. */
  int32_t u_in_pixels;
  int32_t v_in_pixels;
} rigproof_draw_item;

/* Twelve floats. This struct never grows. A pixel is texel * color + color_offset, with nothing
 * premultiplied. OpenBone's dark colours are part of those two, so a channel of either may be negative. */
typedef struct rigproof_vertex {
  float x;
  float y;
  float u;
  float v;
  float color[4];
  float color_offset[4];
} rigproof_vertex;

/* In place of a texture's index: all white, and O's soft white dot, which you supply. */
enum { RIGPROOF_NO_TEXTURE = -1, RIGPROOF_DOT_TEXTURE = -2 };

/* One draw call. */
typedef struct rigproof_batch {
  uint32_t first_index;
  uint32_t index_count;  /* 0 for O's text, which you draw from the item `first_item`. */
  int32_t texture_index; /* Into rigproof_get_textures, or one of the two constants above. */
  rigproof_blend blend;
  int32_t u_in_pixels;
  int32_t v_in_pixels;
  /* O: unless the count is 0, draw only where these triangles of the same indices are. */
  uint32_t first_mask_index;
  uint32_t mask_index_count;
  uint32_t first_item; /* Into the draw list. */
} rigproof_batch;

typedef struct rigproof_batch_list {
  const rigproof_vertex* vertices;
  size_t vertex_count;
  const uint32_t* indices;
  size_t index_count;
  const rigproof_batch* const* batches; /* Back to front. */
  size_t batch_count;
  const double* bounds; /* The least x and y that are drawn, then the greatest. NULL if nothing is. */
} rigproof_batch_list;

/* You own the next three, so they will never grow. */

/* One draw call of a crowd, as in rigproof_batch. Neighbours of one asset share one where they can. */
typedef struct rigproof_crowd_batch {
  uint32_t
      instance; /* The first that it draws, by its place. `texture_index` and `first_item` are that one's. */
  uint32_t first_index;
  uint32_t index_count;
  int32_t texture_index;
  rigproof_blend blend;
  int32_t u_in_pixels;
  int32_t v_in_pixels;
  uint32_t first_mask_index;
  uint32_t mask_index_count;
  uint32_t first_item;
} rigproof_crowd_batch;

/* Vertices and indices are only written, and in order, so they may be a GPU's memory. */
typedef struct rigproof_crowd_buffers {
  rigproof_vertex* vertices;
  size_t vertex_room;
  uint32_t* indices;
  size_t index_room;
  rigproof_crowd_batch* batches;
  size_t batch_room;
} rigproof_crowd_buffers;

typedef struct rigproof_crowd_counts {
  size_t instances;
  size_t vertices;
  size_t indices;
  size_t batches;
} rigproof_crowd_counts;

/* D: what a slot shows. */
typedef struct rigproof_slot {
  int32_t index; /* Into its displays. Negative for none. */
  const char* display;
  double matrix[6]; /* From the display's space to the rig's, as in rigproof_bone. */
  int32_t visible;  /* Its own setting. It is drawn only if its bone is visible too. */
} rigproof_slot;

typedef struct rigproof_bone {
  const char* name; /* "slot/bone" inside a nested rig. */
  double matrix[6]; /* a, b, c, d, x, y: (u, v) maps to (a*u + c*v + x, b*u + d*v + y). */
  int32_t nested;
} rigproof_bone;

typedef int32_t rigproof_shape;
enum { RIGPROOF_RECTANGLE = 0, RIGPROOF_ELLIPSE = 1, RIGPROOF_POLYGON = 2 };

typedef struct rigproof_box {
  const char* name;       /* The slot or object. */
  const char* attachment; /* O */
  const double* vertices; /* A polygon's points, or the corners of the bounds from the top left. */
  size_t vertex_count;
  rigproof_shape shape;
} rigproof_box;

typedef struct rigproof_hit {
  const char* name; /* The box's. */
  /* For a segment in D, else NULL: x, y where it first crosses any outline, then x, y where it last does. */
  const double* crossings;
  const double* normals; /* The unit vectors there. */
} rigproof_hit;

typedef struct rigproof_playback {
  const char* animation;
  double time; /* Seconds into the current pass; in O, through every pass. */
  int32_t finished;
  /* Since version 3, and D's. */
  int32_t playing; /* Neither paused nor finished. */
  int32_t fading;  /* 1 as it fades in, -1 as it fades out, else 0. */
  int32_t layer;
  int32_t passes_done;
  double total_time; /* Seconds of the animation in one pass. */
} rigproof_playback;

typedef int32_t rigproof_value_type;
enum { RIGPROOF_NO_VALUE = 0, RIGPROOF_FLAG = 1, RIGPROOF_NUMBER = 2, RIGPROOF_TEXT = 3 };

typedef struct rigproof_value {
  const char* owner; /* S: the object that has it, or "" for the entity. */
  const char* name;
  const char* text;
  double number; /* 0 or 1 for a flag. */
  rigproof_value_type type;
} rigproof_value;

/* ---- Events ---- */

typedef int32_t rigproof_event_type;
enum {
  RIGPROOF_EVENT_CUSTOM = 0,   /* The animator's own: name, and in D and O time and user data. */
  RIGPROOF_EVENT_START = 1,    /* D, O */
  RIGPROOF_EVENT_LOOP = 2,     /* D, S. In D also after the last pass. */
  RIGPROOF_EVENT_COMPLETE = 3, /* In O also after each pass of a loop. */
  RIGPROOF_EVENT_FADE_IN = 4,  /* D, as are the next three. */
  RIGPROOF_EVENT_FADE_IN_COMPLETE = 5,
  RIGPROOF_EVENT_FADE_OUT = 6,
  RIGPROOF_EVENT_FADE_OUT_COMPLETE = 7,
  RIGPROOF_EVENT_SOUND = 8,        /* name, sound */
  RIGPROOF_EVENT_STOP_SOUND = 9,   /* O: sound's voice and seconds. */
  RIGPROOF_EVENT_FADE_SOUND = 10,  /* O: sound's voice, volume and seconds. */
  RIGPROOF_EVENT_MUTE = 11,        /* O: name is the bus, value a flag. */
  RIGPROOF_EVENT_VARIABLE = 12,    /* S: name, value. */
  RIGPROOF_EVENT_TAG = 13,         /* S: name, and value is a flag. */
  RIGPROOF_EVENT_INPUT = 14,       /* O: name, value. */
  RIGPROOF_EVENT_STATE = 15,       /* O: name is the layer, strings the old state and the new. */
  RIGPROOF_EVENT_SCRIPT_LOG = 16,  /* O: name is the script, strings the text. */
  RIGPROOF_EVENT_SCRIPT_ERROR = 17 /* O: name is the script; strings are the function, the message, and
                                      "exception", "deadline" or "memory". */
};

typedef struct rigproof_sound {
  const char* file; /* S: a path, or "" if a map removes it. O: the name of one of the asset's audio files. */
  const char* bus;  /* O */
  const char* cause; /* O: such as "key:walk", or "" if the game asked for it. */
  uint64_t voice;    /* O: this playing of it. */
  double volume;
  double panning; /* From -1, left, to 1. */
  double rate;
  double seconds; /* Of the fade. */
  int32_t loop;
} rigproof_sound;

typedef struct rigproof_event {
  rigproof_event_type type;
  int32_t track; /* O: of a start or a completion. */
  const char* name;
  const char* animation;
  double time;     /* Of the key, in seconds. */
  uint64_t source; /* D: tells a rig from those nested in it; see rigproof_get_id. */
  const char* rig; /* D, as are the next two. */
  const char* bone;
  const char* slot;
  /* User data. Neither format makes sure that `ints` are whole. */
  const double* ints;
  size_t int_count;
  const double* floats;
  size_t float_count;
  const char* const* strings;
  size_t string_count;
  const rigproof_value* value; /* Or NULL. */
  const rigproof_sound* sound; /* Or NULL. */
} rigproof_event;

/* The event lasts as long as this call. The listener may make any call but an advance, and must return. */
typedef void (*rigproof_listener)(const rigproof_event* event, void* context);

#endif
