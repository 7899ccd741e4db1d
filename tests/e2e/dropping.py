"""Drops something on a window, as a file manager does under X11."""

import time

from Xlib import X, display
from Xlib.protocol import event

from tests.desk import until


def drop(desk, kind, data):
    screen = display.Display(desk.display)
    atom, number = screen.intern_atom, int(desk.xdotool("search", "--onlyvisible", "--name", "^Tumblebox$").split()[0])
    target = screen.create_resource_object("window", number)
    source = screen.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
    source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
    for name, *values in (("XdndEnter", 5 << 24, atom(kind)), ("XdndPosition", 0, 300 << 16 | 300), ("XdndDrop", 0, 0)):
        target.send_event(
            event.ClientMessage(window=target, client_type=atom(name), data=(32, [source.id, *values, 0, 0]))
        )
    screen.sync()
    if kind == "text/uri-list":
        asked = until(
            lambda: screen.pending_events() and (heard := screen.next_event()).type == X.SelectionRequest and heard,
            "the window to ask for the data",
        )
        asked.requestor.change_property(asked.property, asked.target, 8, f"{data}\r\n".encode())
        answer = {key: getattr(asked, key) for key in ("time", "requestor", "selection", "target", "property")}
        asked.requestor.send_event(event.SelectionNotify(**answer))
        screen.sync()
    time.sleep(1)  # The window answers its source, which must still be there.
    screen.close()
