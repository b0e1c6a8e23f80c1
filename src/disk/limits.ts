export const MAX_FILE_BYTES = 8 * 1024 * 1024;
export const MAX_ROLES = 10_000;
/** For tables within tables and folders within folders alike. */
export const MAX_DEPTH = 64;
/** Editing TOML takes a kilobyte or two for each table, list and key, however few bytes it has. */
export const MAX_TOML_BRANCHES = 500_000;
export const MAX_TOML_KEYS = 250_000;
