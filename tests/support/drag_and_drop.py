"""Drops a file on an X window as a file manager would, by the XDND protocol.

usage: drag_and_drop.py WINDOW_ID FILE
"""

import ctypes
import sys
from ctypes import c_char_p, c_int, c_long, c_void_p
from pathlib import Path

SELECTION_REQUEST, SELECTION_NOTIFY, CLIENT_MESSAGE = 30, 31, 33
# Xlib's events are unions of 24 longs. These start with type, serial, send_event and display.
Event = c_long * 24


def drop(target: int, file: Path) -> None:
    x11 = ctypes.CDLL("libX11.so.6")

    def call(name: str, *arguments: object) -> int:
        function = getattr(x11, name)
        function.restype = c_long
        return int(
            function(*(c_long(a) if isinstance(a, int) else a for a in arguments))
        )

    server = c_void_p(call("XOpenDisplay", None))

    def atom(name: str) -> int:
        return call("XInternAtom", server, c_char_p(name.encode()), c_int(0))

    def send(window: int, kind: int, *fields: int) -> None:
        call("XSendEvent", server, window, 0, 0, Event(kind, 0, 0, 0, window, *fields))

    root = call("XDefaultRootWindow", server)
    source = call("XCreateSimpleWindow", server, root, 0, 0, 1, 1, 0, 0, 0)
    call("XSetSelectionOwner", server, atom("XdndSelection"), source, 0)
    send(
        target,
        CLIENT_MESSAGE,
        atom("XdndEnter"),
        32,
        source,
        5 << 24,
        atom("text/uri-list"),
    )
    send(target, CLIENT_MESSAGE, atom("XdndDrop"), 32, source)
    event = Event()
    while event[0] & 0xFF != CLIENT_MESSAGE:  # XdndFinished.
        call("XNextEvent", server, event)
        if event[0] & 0xFF == SELECTION_REQUEST:
            asker, selection, form, place, time = event[5:10]
            uri = file.as_uri().encode() + b"\r\n"
            call(
                "XChangeProperty",
                server,
                asker,
                place,
                form,
                8,
                0,
                c_char_p(uri),
                len(uri),
            )
            send(asker, SELECTION_NOTIFY, selection, form, place, time)


if __name__ == "__main__":
    drop(int(sys.argv[1]), Path(sys.argv[2]))
