"""What only macOS needs. Cocoa's classes are imported where they are used, as other systems have none."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

_COCOA = "pyglet.libs.darwin.cocoapy"
_observers: list[object] = []
"""Cocoa does not keep an observer alive."""


def application() -> Any:
    """Cocoa's object for this program."""
    return import_module(_COCOA).ObjCClass("NSApplication").sharedApplication()


def before_quitting(keep: Callable[[], None]) -> None:
    """Cmd+Q, the Dock and logging out all end the process from inside the event loop. This is called first."""
    cocoa = import_module(_COCOA)
    observer_class = cocoa.ObjCSubclass("NSObject", "TumbleboxQuitObserver")

    def willTerminate_(self: object, notification: object) -> None:  # Cocoa's selector is made from it.
        keep()

    observer_class.method("v@")(willTerminate_)
    observer = cocoa.ObjCClass("TumbleboxQuitObserver").alloc().init()
    _observers.extend([observer_class, observer])
    centre = cocoa.ObjCClass("NSNotificationCenter").defaultCenter()
    notification = cocoa.get_NSString("NSApplicationWillTerminateNotification")
    centre.addObserver_selector_name_object_(observer, cocoa.get_selector("willTerminate:"), notification, None)
