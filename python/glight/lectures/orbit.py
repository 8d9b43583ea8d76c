"""The camera and the axes that the lectures share. The z axis is up."""

from glight.GL import *
from glight.GLU import *
from glight.GLUT import *


class Orbit:
    """A camera that looks at the origin.

    Drag with the left button to go round, the middle one to twist and the right one to zoom.
    """

    def __init__(
        self, near: float = 3, far: float = 12, *, distance: float = 0, incidence: float = 60
    ) -> None:
        self.near, self.far = near, far
        self.home = (distance or (near + far) / 2, incidence)
        self.zoom_per_pixel = distance / 75 or 0.1
        self.button = GLUT_LEFT_BUTTON
        self.pointer = (0, 0)
        self.reset()

    def reset(self) -> None:
        self.distance, self.incidence = self.home
        self.azimuth = self.twist = 0.0

    def look(self) -> None:
        """The viewing transformation, known as polarView."""
        glTranslatef(0, 0, -self.distance)
        glRotatef(-self.twist, 0, 0, 1)
        glRotatef(-self.incidence, 1, 0, 0)
        glRotatef(-self.azimuth, 0, 0, 1)

    def attach(self) -> None:
        """Takes over the current window's reshape and mouse callbacks."""
        glutReshapeFunc(self.reshape)
        glutMouseFunc(self.mouse)
        glutMotionFunc(self.motion)

    def reshape(self, width: int, height: int) -> None:
        glViewport(0, 0, width, height)
        glMatrixMode(GL_PROJECTION)
        glLoadIdentity()
        gluPerspective(60, width / height, self.near, self.far)
        glMatrixMode(GL_MODELVIEW)

    def mouse(self, button: int, state: int, x: int, y: int) -> None:
        if state == GLUT_DOWN and button <= GLUT_RIGHT_BUTTON:  # the others are the wheel
            self.button, self.pointer = button, (x, y)

    def motion(self, x: int, y: int) -> None:
        dx, dy = x - self.pointer[0], y - self.pointer[1]
        self.pointer = (x, y)
        if self.button == GLUT_LEFT_BUTTON:
            self.azimuth += dx
            self.incidence -= dy
        elif self.button == GLUT_MIDDLE_BUTTON:
            self.twist += dx
        else:
            self.distance -= dy * self.zoom_per_pixel
        glutPostRedisplay()


def draw_axes(length: float = 2) -> None:
    """Red along x, green along y and blue along z. Call it with lighting off."""
    glBegin(GL_LINES)
    for x, y, z in (1, 0, 0), (0, 1, 0), (0, 0, 1):
        glColor3f(x, y, z)
        glVertex3f(0, 0, 0)
        glVertex3f(x * length, y * length, z * length)
    glEnd()
