/* Turns modelica:// and file:// names into paths. */
#include <glob.h>

/* Looks in the folders of a search path for a library, whose own folder may bear a version. Null if none has
 * it. */
static inline char* erm_search(const char* folders, const char* name) {
  const int library = (int)strcspn(name, "./"), package = (int)strcspn(name, "/");
  char* found = NULL;
  while (folders != NULL && *folders != '\0' && found == NULL) {
    const int folder = (int)strcspn(folders, ":");
    char pattern[4096];
    glob_t matches;
    size_t n;
    snprintf(pattern, sizeof pattern, "%.*s/%.*s*", folder, folders, library, name);
    if (glob(pattern, 0, NULL, &matches) == 0) {
      for (n = 0; n < matches.gl_pathc && found == NULL; ++n) {
        const char* path = matches.gl_pathv[n];
        const char after = strrchr(path, '/')[1 + library];
        char* rest;
        int at;
        if (after != '\0' && after != ' ') continue;
        found = strcpy((char*)erm_zeroed(strlen(path) + strlen(name) + 1), path);
        rest = strcpy(found + strlen(path), name + library);
        for (at = 0; at < package - library; ++at) rest[at] = rest[at] == '.' ? '/' : rest[at];
      }
      globfree(&matches);
    }
    folders += folder + (folders[folder] == ':');
  }
  return found;
}

/* The caller frees it. Null if it names a library that cannot be found. */
static inline char* erm_path_of(const char* name) {
  static const char library[] = "modelica://", file[] = "file://";
  if (strncmp(name, file, strlen(file)) == 0) return erm_copy(name + strlen(file));
  if (strncmp(name, library, strlen(library)) != 0) return erm_copy(name);
#ifdef OpenModelica_uriToFilename
  /* This tool knows where each library was loaded from, and gives its own error. */
  threadData_t* threadData = (threadData_t*)pthread_getspecific(mmc_thread_data_key);
  return erm_copy(MMC_STRINGDATA(OpenModelica_uriToFilename(mmc_mk_scon(name))));
#else
  return erm_search(getenv("MODELICAPATH"), name + strlen(library));
#endif
}
