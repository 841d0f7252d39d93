// The suite beside this file is only read, never built.
