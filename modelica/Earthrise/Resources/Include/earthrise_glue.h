/* What the Modelica library's external functions call. The Modelica tool compiles it into the model.
 *
 * A tool may evaluate a sample's blocks in any order. So blocks only leave notes here, and `erm_commit` then
 * says all of them to the viewer, in an order of its own. */
#ifndef EARTHRISE_GLUE_H
#define EARTHRISE_GLUE_H

#include <libgen.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "ModelicaUtilities.h"
#include "earthrise.h"

/* Each of these uses those above it. */
/* clang-format off */
#include "earthrise_glue/state.h"
#include "earthrise_glue/files.h"
#include "earthrise_glue/notes.h"
#include "earthrise_glue/contact.h"
#include "earthrise_glue/session.h"
#include "earthrise_glue/paths.h"
/* clang-format on */

#endif
