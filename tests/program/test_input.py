"""The expected events are those that freeglut 3.4 reports under X11."""

import pytest

from glight.GLUT import *


@pytest.mark.parametrize(
    ("key", "code", "modifiers"),
    [
        ("a", b"a", 0),
        (b"a", b"a", 0),
        ("B", b"B", GLUT_ACTIVE_SHIFT),
        ("shift+b", b"B", GLUT_ACTIVE_SHIFT),
        ("ctrl+c", b"\x03", GLUT_ACTIVE_CTRL),
        ("alt++", b"+", GLUT_ACTIVE_ALT),
        ("+", b"+", 0),
        ("_", b"_", 0),
        ("é", b"\xe9", 0),
        ("Enter", b"\r", 0),
        ("delete", b"\x7f", 0),
        ("\x1b", b"\x1b", 0),
        ("ArrowLeft", 100, 0),
        ("ctrl+alt+page_up", 104, 6),
        ("F12", 12, 0),
        (GLUT_KEY_HOME, 106, 0),
    ],
)
def test_keys(logged, key, code, modifiers):
    seen = []
    register = glutKeyboardFunc if isinstance(code, bytes) else glutSpecialFunc

    def callback(key, x, y):
        seen.append((key, glutGetModifiers()))

    logged(setup=lambda: register(callback))[0].key(key)
    assert seen == [(code, modifiers)]


def test_a_key_goes_down_and_up_where_the_pointer_is(logged):
    program, log = logged("Keyboard", "KeyboardUp", "SpecialUp")
    program.key("a").move(3, 4).key_down("b").key_up("up")
    assert log == [
        ("Keyboard", b"a", 20, 15),
        ("KeyboardUp", b"a", 20, 15),
        ("Keyboard", b"b", 3, 4),
        ("SpecialUp", GLUT_KEY_UP, 3, 4),
    ]


def test_a_drag_is_motion_and_a_move_is_passive(logged):
    program, log = logged("Mouse", "Motion", "PassiveMotion", "Entry")
    program.drag(5, -2, "right", start=(1, 9)).move(0, 0)
    assert log == [
        ("Entry", GLUT_ENTERED),
        ("PassiveMotion", 1, 9),
        ("Mouse", 2, GLUT_DOWN, 1, 9),
        ("Motion", 6, 7),
        ("Mouse", 2, GLUT_UP, 6, 7),
        ("PassiveMotion", 0, 0),
    ]


def test_the_wheel_is_two_buttons_unless_it_has_a_callback(logged):
    program, log = logged("Mouse")
    program.wheel(1).wheel(-1)
    assert [entry[1:3] for entry in log] == [(3, 0), (3, 1), (4, 0), (4, 1)]
    program, log = logged("Mouse", "MouseWheel")
    program.wheel(-2)
    assert log == [("MouseWheel", 0, -1, 20, 15)] * 2


def test_menus(logged):
    chosen = []

    def setup():
        inner = glutCreateMenu(lambda value: chosen.append(("inner", value)))
        glutAddMenuEntry("red", 1)
        glutAddMenuEntry("gone", 2)
        glutRemoveMenuItem(2)
        glutCreateMenu(lambda value: chosen.append(("outer", value)))
        glutAddSubMenu(b"colour", inner)
        glutAddMenuEntry("old", 3)
        glutChangeToMenuEntry(2, "red", 4)
        glutAttachMenu(GLUT_RIGHT_BUTTON)

    program, log = logged("Mouse", "MenuState", setup=setup)
    assert program.menus == {"right": [("colour", "red"), ("red",)]}
    program.click(button="right").menu("red").menu("colour", "red")
    assert chosen == [("outer", 4), ("inner", 1)]
    assert log == [("MenuState", GLUT_MENU_IN_USE), ("MenuState", GLUT_MENU_NOT_IN_USE)] * 2
    with pytest.raises(ValueError, match="'colour > red'"):
        program.menu("blue")


def test_an_entry_with_no_menu_is_ignored(logged):
    with pytest.warns(UserWarning, match="no such menu"):
        assert logged(setup=lambda: glutAddMenuEntry("lost", 1))[0].menus == {}


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda p: p.key("hello"), "unknown key 'hello'"),
        (lambda p: p.key(""), "unknown key"),
        (lambda p: p.key(None), "a key is a character"),
        (lambda p: p.key("meta+a"), "unknown modifier 'meta'"),
        (lambda p: p.click(button="top"), "unknown mouse button 'top'"),
        (lambda p: p.click("right"), "button="),
        (lambda p: p.step(-1), "forwards"),
        (lambda p: p.resize(0, 5), "1 to"),
        (lambda p: p.send("key:a drag:1"), "cannot read the event 'drag:1'"),
        (lambda p: p.focus(7), "no window 7"),
    ],
)
def test_a_bad_event_is_named_and_changes_nothing(logged, act, message):
    program, log = logged("Keyboard", "Mouse")
    with pytest.raises((ValueError, TypeError), match=message):
        act(program)
    assert log == []
    assert program.key("a").frame().shape == (30, 40, 3)
