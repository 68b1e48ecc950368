"""rigproof's C API through ctypes. A method of Instance is the C function of that name, without its prefix."""

import os
from ctypes import CDLL, POINTER, byref, c_char_p, c_double, c_int32, c_size_t, c_uint64, c_void_p, sizeof

import structs

TYPES = {"s": c_char_p, "d": c_double, "i": c_int32, "u": c_uint64, "z": c_size_t, "p": c_void_p}
# Each function's parameters, as letters of TYPES.
SIGNATURES = dict(entry.split(":") for entry in """
    load_options_init:pz play_options_init:pz asset_load:spzpp asset_free:p instance_create:psp instance_free:p
    set_listener:ppp advance:pd play:psi fade:psp queue:psdp set_speed:psd set_weight:psd seek:psd set_paused:psi
    stop:ps fade_out:psdi set_parameter:psd set_track_speed:pid set_track_weight:pid set_flip:pii
    set_placement:pddddd set_skin:ps set_character_map:psi set_display:psi nest:pss open_nested:psp set_text:pss
    set_emitting:psi emit_particles:psi reset_physics:p start_machine:ps set_input_flag:psi set_input_number:psd
    set_input_text:pss fire:ps pointer:pidd clear_overrides:p play_sound:psdp stop_sound:pud fade_sound:pudd
    set_muted:psi get_draw_list:ppp get_bones:ppp get_points:ppp get_boxes:ppp get_variables:ppp get_tags:ppp
    get_states:ppp get_id:pp hit_point:pddp hit_segment:pddddp hit_slot:psddp hit_slot_segment:psddddp set_offset:psp
    play_default:pi play_from:psdii stop_at:psdi reset:p steer:psiid set_mask:psisii set_bone_visible:psi
    set_slot_visible:psi set_display_controller:pss attach:pssdddd set_inherit_animation:pi replace_display:psipsss
    replace_displays:pspss replace_skin:ppsspzi replace_animations:ppsi nest_from:psps get_rig:pp get_slot:psp
    get_run:psip""".split())
LISTS = {"draw_list": structs.DrawItem, "bones": structs.Bone, "points": structs.Bone, "boxes": structs.Box,
         "variables": structs.Value, "tags": structs.Value, "states": structs.Value}


class Error(Exception):
    def __init__(self, status, message):
        super().__init__(message)
        self.status = status


def texts(strings):
    return (c_char_p * len(strings))(*map(os.fsencode, strings))


class Library:
    def __init__(self, path):
        self.c = CDLL(path)
        self.c.rigproof_last_error.restype = self.c.rigproof_version.restype = c_char_p
        self.version = self.c.rigproof_version().decode()
        for name, letters in SIGNATURES.items():
            getattr(self.c, "rigproof_" + name).argtypes = [TYPES[letter] for letter in letters]
        self.c.rigproof_asset_free.restype = self.c.rigproof_instance_free.restype = None

    def call(self, name, *arguments):
        encoded = [os.fsencode(one) if isinstance(one, str) else one for one in arguments]
        status = getattr(self.c, "rigproof_" + name)(*encoded)
        if status:
            raise Error(status, self.c.rigproof_last_error().decode(errors="replace"))

    def options(self, kind, **values):
        """The defaults of a LoadOptions or PlayOptions, with these values over them."""
        options = kind()
        self.call("load_options_init" if kind is structs.LoadOptions else "play_options_init",
                  byref(options), sizeof(options))
        for key, value in values.items():
            setattr(options, key, value)
        return options


class Asset:
    def __init__(self, library, path, atlases, **options):
        self.library, self.handle = library, c_void_p()
        library.call("asset_load", path, texts(atlases), len(atlases),
                     byref(library.options(structs.LoadOptions, **options)), byref(self.handle))

    def __del__(self):
        self.library.call("asset_free", self.handle)

    def instantiate(self, rig=None):
        handle = c_void_p()
        self.library.call("instance_create", self.handle, rig, byref(handle))
        return Instance(self.library, handle)


class Instance:
    def __init__(self, library, handle):
        self.library, self.handle, self.listener = library, handle, None

    def __del__(self):
        self.library.call("instance_free", self.handle)

    def __getattr__(self, name):
        return lambda *arguments: self.library.call(name, self.handle, *arguments)

    def listen(self, hear):
        # The library holds only the address, so the callback is kept here.
        self.listener = structs.Listener(lambda event, _: hear(event.contents))
        self.set_listener(self.listener, None)

    def read(self, what):
        """One of LISTS. Its items last until the instance next changes."""
        items, count = POINTER(POINTER(LISTS[what]))(), c_size_t()
        self.library.call("get_" + what, self.handle, byref(items), byref(count))
        return [items[index].contents for index in range(count.value)]

    def nested(self, slot):
        handle = c_void_p()
        self.open_nested(slot, byref(handle))
        return Instance(self.library, handle) if handle else None

    def id(self):
        number = c_uint64()
        self.get_id(byref(number))
        return number.value

    def ask(self, name, kind, *arguments):
        """Calls a function that answers with a struct of that kind, or with none."""
        answer = POINTER(kind)()
        self.library.call(name, self.handle, *arguments, byref(answer))
        return answer.contents if answer else None

    def hit(self, *coordinates):
        """Of a point, or of a segment."""
        return self.ask("hit_point" if len(coordinates) == 2 else "hit_segment", structs.Hit, *coordinates)
