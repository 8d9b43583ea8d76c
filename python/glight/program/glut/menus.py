"""Pop-up menus. They are never drawn: `Program.menu` chooses an entry by its label."""

from glight.program.glut import arguments
from glight.program.session import Menu, current, current_window
from glight.program.window import Callback


def _menu(call: str, number: int | None = None) -> Menu:
    session = current()
    menu = session.menus.get(session.menu if number is None else number)
    if menu is None:
        which = "current menu" if number is None else f"menu {number!r}"
        raise ValueError(f"{call}: there is no {which}; glutCreateMenu makes one")
    return menu


def _index(call: str, item: int) -> int:
    count = len(_menu(call).entries)
    if not 1 <= arguments.integer(call, item) <= count:
        raise ValueError(f"{call}: item {item} is not among the menu's items, 1 to {count}")
    return item - 1


def glutCreateMenu(function: Callback | None) -> int:
    """Makes a menu current and returns its number. A choice calls `function(value)`."""
    session = current()
    callback = arguments.callback("glutCreateMenu", function)
    session.menu = next(session.menu_numbers)
    session.menus[session.menu] = Menu(session.menu, callback)
    return session.menu


def glutDestroyMenu(menu: int) -> None:
    session = current()
    session.menus.pop(menu, None)
    for window in session.windows.values():
        window.menus = {button: n for button, n in window.menus.items() if n != menu}


def glutSetMenu(menu: int) -> None:
    """An unknown number is ignored, as in freeglut."""
    if menu in current().menus:
        current().menu = menu


def glutGetMenu() -> int:
    session = current()
    return session.menu if session.menu in session.menus else 0


def glutAddMenuEntry(label: str | bytes, value: int) -> None:
    call = "glutAddMenuEntry"
    _menu(call).entries.append((arguments.text(call, label), arguments.integer(call, value)))


def glutAddSubMenu(label: str | bytes, menu: int) -> None:
    call = "glutAddSubMenu"
    _menu(call).entries.append((arguments.text(call, label), _menu(call, menu)))


def glutChangeToMenuEntry(item: int, label: str | bytes, value: int) -> None:
    call = "glutChangeToMenuEntry"
    entry = arguments.text(call, label), arguments.integer(call, value)
    _menu(call).entries[_index(call, item)] = entry


def glutChangeToSubMenu(item: int, label: str | bytes, menu: int) -> None:
    call = "glutChangeToSubMenu"
    _menu(call).entries[_index(call, item)] = arguments.text(call, label), _menu(call, menu)


def glutRemoveMenuItem(item: int) -> None:
    call = "glutRemoveMenuItem"
    del _menu(call).entries[_index(call, item)]


def glutAttachMenu(button: int) -> None:
    """From now on the button opens the current menu, and the mouse callback misses it."""
    call = "glutAttachMenu"
    if (window := current().window) and glutGetMenu():  # otherwise freeglut does nothing
        window.menus[arguments.integer(call, button)] = glutGetMenu()


def glutDetachMenu(button: int) -> None:
    current_window("glutDetachMenu").menus.pop(button, None)
