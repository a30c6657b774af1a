import subprocess

import rig

PROGRAM = r"""
#include "earthrise_glue.h"
void ModelicaError(const char* text) { exit(puts(text)); }
int main(int count, char** names) {
  for (int n = 1; n < count; ++n) puts(erm_path_of(names[n]) != NULL ? erm_path_of(names[n]) : "none");
}
"""


def test_other_tools_find_a_library_s_files_on_the_search_path(openmodelica, tmp_path):
    subprocess.run(["cc", "-Wall", "-Wextra", "-Wshadow", "-Werror", "-xc", "-", "-o", tmp_path / "paths",
                    f"-I{rig.BUILD}/modelica/Earthrise/Resources/Include",
                    f"-idirafter{rig.OPENMODELICA}/include/omc/c"], input=PROGRAM, text=True, check=True)
    for folder in "a/Partsmore", "b/Parts 1.2":
        (tmp_path / folder).mkdir(parents=True)
    paths = {"modelica://Parts/x.stl": "b/Parts 1.2/x.stl",
             "modelica://Parts.Sub/x.stl": "b/Parts 1.2/Sub/x.stl",
             "modelica://Part/x.stl": "none", "file:///x.stl": "/x.stl", "x.stl": "x.stl"}
    said = subprocess.check_output([tmp_path / "paths", *paths], cwd=tmp_path, env={"MODELICAPATH": "a:b"})
    assert said.decode().splitlines() == list(paths.values())
