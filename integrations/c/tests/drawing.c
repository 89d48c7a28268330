// Draws the GLSL library's conditions from the uploads, and compares them with gameplay's: on GL 3.3 and on GL ES 3.0, with
// the sky as integers and as bytes. Its argument is the path of frostline.glsl.

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <math.h>
#include <string.h>

#include "check.h"

enum { WIDTH = 40, HEIGHT = 30, CELLS = WIDTH * HEIGHT, FIELDS = FROSTLINE_FIELD_FLOOD_CM + 1 };

static char library[1 << 20];

// Each field is drawn in a band of its own, as the bits of its float. The library's struct has them in the enum's order.
static const char *const FRAGMENT =
    "uniform highp sampler2D climate; uniform highp sampler2DArray ground; uniform FROSTLINE_SKY sky; out uint bits;\n"
    "void main() {\n"
    "    ivec2 at = ivec2(gl_FragCoord.xy);\n"
    "    frostline_Conditions now = frostline_conditions_at_cell(climate, ground, sky, ivec2(at.x, at.y % 30));\n"
    "    float fields[] = float[](now.celsius, now.precipitation_mm_per_day, now.snow_share, now.cloud, now.wind, now.wind_from,\n"
    "        now.snow_cm, now.snow_water_mm, now.ice_cm, now.wetness, now.shelter, now.ground_celsius, now.humidity, now.fog,\n"
    "        now.thunder, now.felt_celsius, now.sun_height, now.sun_bearing, now.day_hours, now.local_time, now.warmer_celsius,\n"
    "        now.precipitation_scale, now.sunlight, now.snow_packing, now.soil_water, now.leaves, now.autumn_leaves, now.parched,\n"
    "        now.growth, now.puddles, now.flood_cm);\n"
    "    bits = floatBitsToUint(fields[at.y / 30]);\n"
    "}\n";
static const char *const VERTEX = "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }";

static void compile(GLuint program, GLenum stage, const char *const *parts, GLsizei count) {
    GLuint shader = glCreateShader(stage);
    char log[4096] = "";
    glShaderSource(shader, count, parts, NULL);
    glCompileShader(shader);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    fputs(log, stderr);
    CHECK(!*log);
    glAttachShader(program, shader);
}

static void set_up(const frostline_Climate *climate, const char *version, bool has_bytes) {
    GLuint program = glCreateProgram(), textures[4], target, corners;
    compile(program, GL_VERTEX_SHADER, (const char *[]){version, library, VERTEX}, 3);
    compile(program, GL_FRAGMENT_SHADER, (const char *[]){version, has_bytes ? "#define FROSTLINE_SKY_RGBA8\n" : "", library, FRAGMENT}, 4);
    glLinkProgram(program);
    glUseProgram(program);
    glGenTextures(4, textures);
    for (int kind = 0; kind < 3; kind++) {
        uint32_t size[3];
        OK(frostline_texture_size(climate, kind, size, size + 1, size + 2));
        GLenum shape = kind == FROSTLINE_TEXTURE_GROUND ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
        GLsizei width = (GLsizei)size[0], height = (GLsizei)size[1];
        glActiveTexture(GL_TEXTURE0 + (GLenum)kind);
        glBindTexture(shape, textures[kind]);
        glTexParameteri(shape, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(shape, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        if (kind == FROSTLINE_TEXTURE_GROUND) glTexStorage3D(shape, 1, GL_RGBA8, width, height, (GLsizei)size[2]);
        else if (kind == FROSTLINE_TEXTURE_CLIMATE) glTexStorage2D(shape, 1, GL_RGBA8, width, height);
        else glTexStorage2D(shape, 1, has_bytes ? GL_RGBA8 : GL_RGBA32UI, has_bytes ? 4 * width : width, height);
        glUniform1i(glGetUniformLocation(program, (const char *[]){"climate", "ground", "sky"}[kind]), kind);
    }
    glActiveTexture(GL_TEXTURE3);
    glBindTexture(GL_TEXTURE_2D, textures[3]);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_R32UI, WIDTH, FIELDS * HEIGHT);
    glGenFramebuffers(1, &target);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, textures[3], 0);
    glGenVertexArrays(1, &corners);
    glBindVertexArray(corners);
    glViewport(0, 0, WIDTH, FIELDS * HEIGHT);
}

static void upload(frostline_Climate *climate, bool has_bytes) {
    frostline_Upload part = {.size = sizeof part};
    while (frostline_next_upload(climate, &part) == FROSTLINE_OK) {
        GLint x = (GLint)part.x, y = (GLint)part.y, width = (GLint)part.width, height = (GLint)part.height;
        glActiveTexture(GL_TEXTURE0 + (GLenum)part.texture);
        if (part.texture == FROSTLINE_TEXTURE_GROUND) {
            glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, x, y, (GLint)part.layer, width, height, 1, GL_RGBA, GL_UNSIGNED_BYTE, part.bytes);
        } else if (part.texture == FROSTLINE_TEXTURE_SKY && !has_bytes) {
            glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, width, height, GL_RGBA_INTEGER, GL_UNSIGNED_INT, part.bytes);
        } else {
            GLint across = part.texture == FROSTLINE_TEXTURE_SKY ? 4 : 1;
            glTexSubImage2D(GL_TEXTURE_2D, 0, across * x, y, across * width, height, GL_RGBA, GL_UNSIGNED_BYTE, part.bytes);
        }
    }
}

// It notes the greatest of each field, so that none can agree only by being 0.
static void compare(const frostline_Climate *climate, float *greatest) {
    static float drawn[FIELDS * CELLS][4], expected[CELLS];
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glReadPixels(0, 0, WIDTH, FIELDS * HEIGHT, GL_RGBA_INTEGER, GL_UNSIGNED_INT, drawn);
    CHECK(glGetError() == GL_NO_ERROR);
    for (int field = 0; field < FIELDS; field++) {
        OK(frostline_read_field(climate, field, 0, 0, WIDTH, HEIGHT, expected, CELLS));
        for (int cell = 0; cell < CELLS; cell++) {
            float ours = drawn[field * CELLS + cell][0];
            bool is_near = fabsf(ours - expected[cell]) < (field == FROSTLINE_FIELD_FLOOD_CM ? 0.5f : 0.02f + 0.002f * fabsf(ours));
            if (!is_near) fprintf(stderr, "field %d of cell %d is drawn as %g, and read as %g\n", field, cell, ours, expected[cell]);
            CHECK(is_near);
            greatest[field] = fmaxf(greatest[field], fabsf(ours));
        }
    }
}

static void play(const char *version, bool has_bytes) {
    float metres[CELLS], greatest[FIELDS] = {0};
    frostline_Map *map, *patch;
    frostline_Seasons *seasons;
    frostline_Climate *climate;
    frostline_Influence fire = {.size = sizeof fire};
    frostline_Weather weather = {.size = sizeof weather};
    for (int at = 0; at < CELLS; at++) metres[at] = at == 0 ? -3 : 500 - (float)(at / WIDTH) / 10 + powf((float)(at % WIDTH - 20), 4) / 400;
    OK(frostline_map_from_metres(WIDTH, HEIGHT, metres, CELLS, &map));
    OK(frostline_map_from_metres(2, 1, (float[]){700, 720}, 2, &patch));
    OK(frostline_map_set_surfaces(patch, (frostline_Surface[]){FROSTLINE_SURFACE_LAND, FROSTLINE_SURFACE_LAKE}, 2));
    OK(frostline_simulate(map, NULL, &climate));
    OK(frostline_seasons_new(NULL, &seasons));
    set_up(climate, version, has_bytes);
    for (int turn = 0; turn < 28; turn++) {
        // Every other step moves only some rows.
        OK(frostline_advance_days(seasons, turn % 2 ? 0.005 : 0.57, NULL));
        OK(frostline_apply(seasons, climate));
        OK(frostline_campfire(frostline_disc(turn, 9, 3), &fire));
        OK(frostline_set_influence(climate, 1, &fire));
        OK(frostline_set_field(climate, FROSTLINE_FIELD_SHELTER, frostline_rect(30, turn, 2, 1), 0.6f));
        OK(frostline_set_field(climate, FROSTLINE_FIELD_SNOW_PACKING, frostline_path(0, 0, 39, turn, 1), 0.7f));
        OK(frostline_set_field(climate, FROSTLINE_FIELD_SOIL_WATER, frostline_disc(9, 20, 1), 0.1f));
        OK(frostline_set_field(climate, FROSTLINE_FIELD_WARMER_CELSIUS, frostline_disc(33, 22, 1), (float)turn / 4));
        OK(frostline_measured_weather(14, 20, &weather));
        weather.fog = weather.thunder = 0.4f;
        OK(frostline_set_weather(climate, turn == 5 ? &weather : NULL));
        if (turn == 3) OK(frostline_terraform(climate, patch, 5, 25, map));
        if (turn == 7) OK(frostline_set_inflow(climate, 20, 0, 30, 2));
        if (turn == 9) OK(frostline_resurvey(climate, map));
        upload(climate, has_bytes);
        compare(climate, greatest);
    }
    set_up(climate, version, has_bytes);
    OK(frostline_restart_uploads(climate));
    upload(climate, has_bytes);
    compare(climate, greatest);
    for (int field = 0; field < FIELDS; field++) {
        if (greatest[field] < 0.1f) fprintf(stderr, "field %d is never more than %g\n", field, greatest[field]);
        CHECK(greatest[field] >= 0.1f);
    }
    frostline_climate_free(climate), frostline_seasons_free(seasons), frostline_map_free(map), frostline_map_free(patch);
}

int main(int count, char **args) {
    FILE *file = count == 2 ? fopen(args[1], "rb") : NULL;
    CHECK(file && fread(library, 1, sizeof library - 1, file) > 0 && fclose(file) == 0);
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    CHECK(eglInitialize(display, NULL, NULL));
    for (int is_es = 0; is_es < 2; is_es++) {
        const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, is_es ? 0 : 3, EGL_NONE};
        CHECK(eglBindAPI(is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API));
        EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
        CHECK(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
        for (int has_bytes = 0; has_bytes < 2; has_bytes++) play(is_es ? "#version 300 es\n" : "#version 330 core\n", has_bytes);
    }
    puts("The GLSL draws what gameplay reads.");
}
