"""Short programs that glight and real PyOpenGL both run. Each draws, returns values, or both, and
none tidies up after itself. make_references.py keeps what PyOpenGL makes of them."""

import ctypes

import numpy as np

from glight.GL import *
from glight.GLU import *

SIZE = 32, 24
CASES = {}


def case(function):
    CASES[function.__name__] = function
    return function


def noise(*shape):
    """Bytes that vary enough to show any mix-up, and are the same with every NumPy."""
    return (np.arange(1, np.prod(shape) + 1) ** 2 * 37 % 251).astype(np.uint8).reshape(shape)


def quad(size=0.75, z=0.0, repeats=1):
    glBegin(GL_QUADS)
    for x, y in (0, 0), (1, 0), (1, 1), (0, 1):
        glTexCoord3f(x * repeats, y * repeats, 0.6)
        glMultiTexCoord2f(GL_TEXTURE1, y, x)
        glVertex3f((2 * x - 1) * size, (2 * y - 1) * size, z)
    glEnd()


def use(target=GL_TEXTURE_2D, filter=GL_NEAREST):
    glEnable(target)
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter)
    glTexParameterf(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST)


def load(pixels, target=GL_TEXTURE_2D):
    height, width, channels = pixels.shape
    format = GL_RGB if channels == 3 else GL_RGBA
    glTexImage2D(target, 0, channels, width, height, 0, format, GL_UNSIGNED_BYTE, pixels)


def backdrop():
    glWindowPos2i(0, 0)
    glDrawPixels(*SIZE, GL_RGB, GL_UNSIGNED_BYTE, noise(*SIZE, 3))


@case
def texture_without_a_name():
    load(noise(4, 4, 3))
    use()
    glTexParameter(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER)
    glTexParameter(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, (1, 0.5, 0, 1))
    quad(repeats=2)
    return [
        glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S),
        glGetTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR),
        glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH),
    ]


@case
def texture_names():
    one, several = glGenTextures(1), glGenTextures(16)
    out = GLuint()
    glGenTextures(1, ctypes.byref(out))
    for name in one, several[0], 700:
        glBindTexture(GL_TEXTURE_2D, name)
        load(noise(2, name % 3 * 2 + 2, 4))
        use()
    bound = glGetIntegerv(GL_TEXTURE_BINDING_2D)
    glPrioritizeTextures(1, [700], [0.25])
    priority = glGetTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_PRIORITY)
    resident = glAreTexturesResident([one, 700])
    glDeleteTextures([700])
    unbound = glGetIntegerv(GL_TEXTURE_BINDING_2D)
    glDeleteTextures(one)
    glBindTexture(GL_TEXTURE_2D, several[0])
    quad()
    known = [bool(glIsTexture(name)) for name in (one, several[0], several[1], 700)]
    return one, several, out.value, bound, unbound, known, priority, resident


@case
def texture_rows_and_parts():
    glBindTexture(GL_TEXTURE_2D, 1)
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1)
    load(noise(6, 3, 3))
    for name, value in (
        (GL_UNPACK_ROW_LENGTH, 7),
        (GL_UNPACK_SKIP_ROWS, 1),
        (GL_UNPACK_SKIP_PIXELS, 3),
    ):
        glPixelStorei(name, value)
    glTexSubImage2D(
        GL_TEXTURE_2D, 0, 1, 2, 2, 3, GL_BGR, GL_UNSIGNED_BYTE, noise(4, 7, 3).tobytes()
    )
    use()
    quad()
    return [
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGB, GL_UNSIGNED_BYTE),
        glGetTexImagef(GL_TEXTURE_2D, 0, GL_RGBA),
    ]


@case
def texture_1d_generated():
    glTexImage1Dub(GL_TEXTURE_1D, 0, 3, 0, GL_RGB, noise(4, 3))
    glTexSubImage1D(GL_TEXTURE_1D, 0, 1, 1, GL_RGB, GL_FLOAT, [1, 0, 0])
    use(GL_TEXTURE_1D)
    glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_OBJECT_LINEAR)
    glTexGenfv(GL_S, GL_OBJECT_PLANE, (1, 0.37, 0, 0.013))
    glTexGendv(GL_T, GL_EYE_PLANE, (1, 2, 3, 4))
    glEnable(GL_TEXTURE_GEN_S)
    quad()
    return glGetTexGenfv(GL_S, GL_OBJECT_PLANE), glGetTexGeniv(GL_S, GL_TEXTURE_GEN_MODE)


@case
def texture_3d():
    glBindTexture(GL_TEXTURE_3D, glGenTextures(1))
    glPixelStorei(GL_UNPACK_IMAGE_HEIGHT, 5)
    glPixelStorei(GL_UNPACK_SKIP_IMAGES, 1)
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGB, 4, 3, 2, 0, GL_RGB, GL_UNSIGNED_BYTE, noise(3, 5, 4, 3))
    glTexSubImage3D(GL_TEXTURE_3D, 0, 1, 1, 1, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, noise(2, 5, 4))
    use(GL_TEXTURE_3D)
    quad()
    return glGetTexImage(GL_TEXTURE_3D, 0, GL_RGB, GL_UNSIGNED_SHORT)


@case
def texture_cube():
    glBindTexture(GL_TEXTURE_CUBE_MAP, 3)
    for face in range(6):
        load(noise(6, 2, 2, 4)[face], GL_TEXTURE_CUBE_MAP_POSITIVE_X + face)
    use(GL_TEXTURE_CUBE_MAP)
    quad()


@case
def two_units_combined():
    for unit in 0, 1:
        glActiveTexture(GL_TEXTURE0 + unit)
        glBindTexture(GL_TEXTURE_2D, unit + 1)
        load(noise(2 + unit * 2, 4, 4))
        use()
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_COMBINE)
    glTexEnvf(GL_TEXTURE_ENV, GL_COMBINE_RGB, GL_INTERPOLATE)
    glTexEnvi(GL_TEXTURE_ENV, GL_SRC2_RGB, GL_CONSTANT)
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, (0, 0, 0, 0.25))
    glMatrixMode(GL_TEXTURE)
    glPushMatrix()
    glScalef(0.5, 1, 1)
    quad()
    return glGetTexEnviv(GL_TEXTURE_ENV, GL_COMBINE_RGB), glGetIntegerv(GL_ACTIVE_TEXTURE)


@case
def texture_copied_from_the_picture():
    backdrop()
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 3, 2, 8, 6, 0)
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 1, 1, 20, 10, 2, 3)
    use()
    quad()


@case
def texture_in_a_list_keeps_its_pixels():
    pixels = noise(3, 3, 3)
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1)
    glNewList(1, GL_COMPILE)
    glBindTexture(GL_TEXTURE_2D, 5)
    load(pixels)
    use()
    glEndList()
    before = bool(glIsTexture(5))
    pixels[:] = 0
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8)
    glCallLists([1])
    quad()
    return before


@case
def texture_proxy():
    widths = []
    for side in 64, 100000:
        glTexImage2D(
            GL_PROXY_TEXTURE_2D, 0, GL_RGBA, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, None
        )
        widths.append(glGetTexLevelParameteriv(GL_PROXY_TEXTURE_2D, 0, GL_TEXTURE_WIDTH))
    return widths


@case
def texture_compressed():
    dxt1 = 0x83F0
    glBindTexture(GL_TEXTURE_2D, 1)
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, dxt1, 8, 4, 0, noise(16))
    glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 4, 0, 4, 4, dxt1, noise(8))
    use()
    quad()


def levels(target, count):
    return [glGetTexImage(target, level, GL_RGB, GL_FLOAT) for level in range(count)]


@case
def mipmaps_of_any_size():
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1)
    status = gluBuild2DMipmaps(GL_TEXTURE_2D, 3, 13, 5, GL_RGB, GL_UNSIGNED_BYTE, noise(5, 13, 3))
    return status, levels(GL_TEXTURE_2D, 5)


@case
def mipmaps_of_floats_and_rows():
    pixels = (noise(4, 4, 3) / 255).astype(np.float32)
    gluBuild2DMipmaps(GL_TEXTURE_2D, GL_RGB, 4, 4, GL_RGB, GL_FLOAT, pixels)
    gluBuild1DMipmaps(GL_TEXTURE_1D, GL_RGB, 8, GL_RGBA, GL_UNSIGNED_BYTE, noise(8, 4).tobytes())
    return levels(GL_TEXTURE_2D, 3), levels(GL_TEXTURE_1D, 4)


@case
def mipmaps_by_mesa():
    load(noise(4, 4, 4))
    glGenerateMipmap(GL_TEXTURE_2D)
    return levels(GL_TEXTURE_2D, 3)


@case
def scaled_images():
    results = []
    for width, height in (4, 2), (12, 7), (4, 3):
        out = np.zeros((height, width, 4), np.uint8)
        kind = GL_UNSIGNED_BYTE
        gluScaleImage(GL_RGBA, 8, 4, kind, noise(4, 8, 4), width, height, kind, out)
        results.append(out / 255)
    return results


@case
def bitmaps():
    glColor3f(1, 0.5, 0)
    glRasterPos(-0.75, -0.5)
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1)
    glBitmap(10, 6, 0, 0, 11, 2, noise(12))
    glPixelStorei(GL_UNPACK_LSB_FIRST, True)
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 3)
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 16)
    glBitmap(9, 6, 1, 1, 0, 0, noise(12).tobytes())
    glBitmap(0, 0, 0, 0, 1, 1, None)
    return glGetFloatv(GL_CURRENT_RASTER_POSITION), glGetFloatv(GL_CURRENT_RASTER_COLOR)


@case
def pixels_zoomed_and_transferred():
    glRasterPos3fv((-0.5, 0.5, 0))
    glPixelZoom(3, -2)
    glPixelTransferf(GL_RED_SCALE, 0.5)
    glPixelTransferf(GL_BLUE_BIAS, 0.25)
    glDrawPixelsub(GL_RGBA, noise(4, 4, 4))


@case
def pixels_mapped():
    glPixelMapfv(GL_PIXEL_MAP_R_TO_R, 2, [1, 0])
    glPixelMapusv(GL_PIXEL_MAP_G_TO_G, 3, [0, 65535, 20000])
    glPixelMapuiv(GL_PIXEL_MAP_B_TO_B, 1, [2**31])
    glPixelTransferi(GL_MAP_COLOR, 1)
    backdrop()
    return glGetIntegerv(GL_PIXEL_MAP_G_TO_G_SIZE)


@case
def pixels_packed_and_swapped():
    glWindowPos2f(2, 2)
    glDrawPixels(5, 4, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, noise(48).view(np.uint16))
    glWindowPos3d(12, 8, 0)
    glPixelStorei(GL_UNPACK_SWAP_BYTES, True)
    glDrawPixels(4, 4, GL_LUMINANCE, GL_UNSIGNED_SHORT, noise(32).view(np.uint16))


@case
def pixels_copied():
    backdrop()
    glWindowPos2i(16, 12)
    glCopyPixels(1, 2, 10, 8, GL_COLOR)


@case
def pixels_read():
    backdrop()
    glEnable(GL_DEPTH_TEST)
    quad(0.25, 0.5)
    padded = np.zeros(40, np.uint8)
    glPixelStorei(GL_PACK_ALIGNMENT, 4)
    glPixelStorei(GL_PACK_SKIP_ROWS, 1)
    glReadPixels(1, 1, 3, 2, GL_RGB, GL_UNSIGNED_BYTE, padded)
    glPixelStorei(GL_PACK_SKIP_ROWS, 0)
    one = (GLfloat * 1)()
    glReadPixels(16, 12, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, one)
    return [
        padded,
        one[0],
        glReadPixels(2, 3, 3, 2, GL_RGB, GL_UNSIGNED_BYTE),
        glReadPixels(2.2, 2.8, 3, 2, format=GL_BGR, type=GL_FLOAT),
        glReadPixelsf(11, 12, 2, 1, GL_DEPTH_COMPONENT),
        glReadPixelsub(0, 0, 2, 1, GL_RED, outputType=None),
        glReadPixels(0, 0, 2, 1, GL_RGB, GL_UNSIGNED_SHORT_5_6_5),
    ]


@case
def no_alpha():
    glClearColor(1, 0, 0.2, 0)
    glClear(GL_COLOR_BUFFER_BIT)
    reads = glReadPixelsub(0, 0, 2, 1, GL_BGRA), glReadPixelsf(0, 0, 2, 1, GL_RGBA)
    return reads, [glGetIntegerv(name) for name in (GL_ALPHA_BITS, GL_RED_BITS, GL_SAMPLES)]


@case
def stipples():
    glEnable(GL_POLYGON_STIPPLE)
    glPolygonStipple(noise(128))
    quad()


@case
def stencil():
    glClearStencil(2)
    glClear(GL_STENCIL_BUFFER_BIT)
    glEnable(GL_STENCIL_TEST)
    glStencilFunc(GL_NEVER, 0, ~0)
    glStencilOp(GL_INCR, GL_KEEP, GL_KEEP)
    glStencilMask(0xFFFFFFFF)
    quad(0.25)
    glStencilFunc(GL_NOTEQUAL, 3, 0xFF)
    glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_KEEP, GL_KEEP)
    quad()
    return glReadPixels(10, 12, 4, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE)


@case
def alpha_test_and_logic():
    backdrop()
    load(noise(6, 4, 4))
    use()
    glEnable(GL_ALPHA_TEST)
    glAlphaFunc(GL_GREATER, 0.5)
    glEnable(GL_COLOR_LOGIC_OP)
    glLogicOp(GL_XOR)
    quad()


@case
def blending():
    backdrop()
    glEnable(GL_BLEND)
    glBlendColor(0.2, 0.4, 0.6, 1)
    glBlendFuncSeparate(GL_CONSTANT_COLOR, GL_ONE, GL_ONE, GL_ZERO)
    glBlendEquation(GL_FUNC_REVERSE_SUBTRACT)
    glSampleCoverage(0.5, True)
    quad()


@case
def point_parameters():
    glPointSize(12)
    glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, (4, 0, 0))
    glPointParameterf(GL_POINT_SIZE_MIN, 2)
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_LOWER_LEFT)
    glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, GL_TRUE)
    glEnable(GL_POINT_SPRITE)
    load(noise(2, 2, 4))
    use()
    glBegin(GL_POINTS)
    glIndexi(3)
    glVertex2f(0, 0)
    glEnd()
    glClearIndex(2)
    glIndexMask(5)
    return [glGetFloatv(name) for name in (GL_CURRENT_INDEX, GL_INDEX_CLEAR_VALUE)]


@case
def attribute_stacks():
    glColor3f(0, 1, 0)
    glPushAttrib(GL_CURRENT_BIT | GL_ENABLE_BIT)
    glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT)
    glColor3f(1, 0, 0)
    glEnable(GL_FOG)
    glLineWidth(3)
    glDepthFunc(GL_GREATER)
    glClearColor(0, 0, 1, 1)
    glLightfv(GL_LIGHT2, GL_DIFFUSE, (1, 0, 1, 1))
    glPixelStorei(GL_UNPACK_ALIGNMENT, 2)
    glEnableClientState(GL_NORMAL_ARRAY)
    depths = glGetIntegerv(GL_ATTRIB_STACK_DEPTH), glGetIntegerv(GL_CLIENT_ATTRIB_STACK_DEPTH)
    glPopClientAttrib()
    glPopAttrib()
    quad()
    names = GL_FOG, GL_LINE_WIDTH, GL_UNPACK_ALIGNMENT, GL_NORMAL_ARRAY
    return depths, [glGetFloatv(name) for name in names]


@case
def attributes_left_pushed():
    load(noise(2, 2, 4))
    use()
    glPushAttrib(GL_ALL_ATTRIB_BITS)
    glPushClientAttrib(GL_CLIENT_ALL_ATTRIB_BITS)
    glBindTexture(GL_TEXTURE_2D, 4)
    glPushAttrib(GL_TEXTURE_BIT)
    glBindTexture(GL_TEXTURE_2D, 0)
    glShadeModel(GL_FLAT)
    quad()


@case
def chosen_buffers():
    names = GL_DRAW_BUFFER, GL_READ_BUFFER, GL_DOUBLEBUFFER, GL_ACCUM_RED_BITS, GL_RGBA_MODE
    before = [glGetIntegerv(name) for name in names]
    glPushAttrib(GL_COLOR_BUFFER_BIT)
    glDrawBuffer(GL_NONE)
    quad()
    glPopAttrib()
    quad(0.25)
    glDrawBuffer(GL_NONE)
    glReadBuffer(GL_FRONT)
    return before, [glGetIntegerv(name) for name in names]


@case
def selection():
    words = glSelectBuffer(64)
    first = glRenderMode(GL_SELECT)
    glInitNames()
    glPushName(-1)
    glLoadName(7)
    quad(z=0.5)
    glPushName(8)
    quad(z=-0.5)
    glPopName()
    glLoadName(9)
    quad(z=5)
    hits = glRenderMode(GL_RENDER)
    glRenderMode(GL_SELECT)
    glPushName(1)
    return first, [tuple(hit) for hit in hits], hits[1].names, words[[0, 3, 4, 7, 8]]


@case
def feedback():
    results = []
    for layout in GL_2D, GL_3D, GL_3D_COLOR, GL_4D_COLOR_TEXTURE:
        glFeedbackBuffer(200, layout)
        glRenderMode(GL_FEEDBACK)
        glPassThrough(5)
        for mode, count in (GL_POINTS, 1), (GL_LINES, 2), (GL_TRIANGLES, 3):
            glBegin(mode)
            for i in range(count):
                glColor3f(i / 2, 1, 0)
                glVertex2f(i / 4, i % 2 / 2)
            glEnd()
        passed, *records = glRenderMode(GL_RENDER)
        results.append(passed)
        results += [(t, [(v.vertex, v.color, v.texture) for v in each]) for t, *each in records]
    glRenderMode(GL_FEEDBACK)
    quad()
    return results


@case
def occlusion():
    hidden, shown = glGenQueries(2)
    glEnable(GL_DEPTH_TEST)
    quad(0.5)
    for query, size in (hidden, 0.25), (shown, 1):
        glBeginQuery(GL_SAMPLES_PASSED, query)
        quad(size, 0.5)
        glEndQuery(GL_SAMPLES_PASSED)
    counts = [glGetQueryObjectuiv(query, GL_QUERY_RESULT) for query in (hidden, shown)]
    glDeleteQueries([hidden])
    glBeginQuery(GL_SAMPLES_PASSED, shown)
    return counts, bool(glIsQuery(hidden)), glGetQueryiv(GL_SAMPLES_PASSED, GL_CURRENT_QUERY)


CORNERS = np.array([(-0.75, -0.75), (0.75, -0.75), (0.75, 0.75), (-0.75, 0.75), (0, 1), (-1, 0)])


def enable_arrays(*names):
    for name in GL_VERTEX_ARRAY, *names:
        glEnableClientState(name)


@case
def typed_pointers():
    enable_arrays(GL_COLOR_ARRAY, GL_NORMAL_ARRAY, GL_INDEX_ARRAY)
    glVertexPointerd(CORNERS.tolist())
    glColorPointerub(noise(6, 3))
    glNormalPointerf(np.ones((6, 3)))
    glIndexPointers(np.zeros(6))
    glDrawElementsus(GL_TRIANGLES, [[0, 1, 2], [3, 4, 5]])
    names = GL_VERTEX_ARRAY_SIZE, GL_VERTEX_ARRAY_TYPE, GL_COLOR_ARRAY_TYPE, GL_INDEX_ARRAY
    return [glGetIntegerv(name) for name in (*names, GL_TEXTURE_COORD_ARRAY_SIZE)]


@case
def interleaved():
    rows = np.zeros(6, [("texture", "f4", 2), ("color", "u1", 4), ("position", "f4", 3)])
    rows["position"][:, :2] = rows["texture"] = CORNERS
    rows["color"] = noise(6, 4)
    load(noise(2, 2, 4))
    use()
    glEnableClientState(GL_NORMAL_ARRAY)
    glInterleavedArrays(GL_T2F_C4UB_V3F, 0, rows.tobytes())
    glDrawRangeElements(GL_TRIANGLE_FAN, 0, 3, 4, GL_UNSIGNED_BYTE, np.arange(4, dtype=np.uint8))
    return glGetIntegerv(GL_COLOR_ARRAY_STRIDE), bool(glIsEnabled(GL_NORMAL_ARRAY))


@case
def secondary_colors_and_fog():
    enable_arrays(GL_SECONDARY_COLOR_ARRAY, GL_FOG_COORD_ARRAY)
    colors, depths = noise(6, 3), np.linspace(0, 1, 6, dtype=np.float32)
    glVertexPointer(2, GL_FLOAT, 0, CORNERS)
    glSecondaryColorPointer(3, GL_UNSIGNED_BYTE, 0, colors)
    glFogCoordPointer(GL_FLOAT, 0, depths)
    glColor3f(0, 0, 0.2)
    glEnable(GL_COLOR_SUM)
    glEnable(GL_FOG)
    glFogi(GL_FOG_COORD_SRC, GL_FOG_COORD)
    glMultiDrawArrays(GL_TRIANGLES, np.array([0, 3], "i"), np.array([3, 3], "i"), 2)


@case
def buffers():
    vertices, indices = glGenBuffers(2)
    rows = np.hstack([CORNERS, noise(6, 3) / 255]).astype(np.float32)
    glBindBuffer(GL_ARRAY_BUFFER, vertices)
    glBufferData(GL_ARRAY_BUFFER, rows.nbytes, None, GL_DYNAMIC_DRAW)
    glBufferSubData(GL_ARRAY_BUFFER, 0, rows)
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices)
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, np.array([9, 0, 1, 2, 3, 4, 5], "H"), GL_STATIC_DRAW)
    enable_arrays(GL_COLOR_ARRAY)
    glVertexPointer(2, GL_FLOAT, 20, None)
    glColorPointer(3, GL_FLOAT, 20, ctypes.c_void_p(8))
    ctypes.memmove(glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY), np.float32(-1).tobytes(), 4)
    unmapped = bool(glUnmapBuffer(GL_ARRAY_BUFFER))
    part = glGetBufferSubData(GL_ARRAY_BUFFER, 0, 8)
    size = glGetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_SIZE)
    glBindBuffer(GL_ARRAY_BUFFER, 0)
    glDrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_SHORT, ctypes.c_void_p(2))
    glDeleteBuffers(1, [indices])
    names = GL_COLOR_ARRAY_BUFFER_BINDING, GL_ELEMENT_ARRAY_BUFFER_BINDING
    return unmapped, part, size, [glGetIntegerv(name) for name in names], bool(glIsBuffer(vertices))
