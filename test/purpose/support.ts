/** A role with every list empty. */
export const NO_ANSWERS = {
  name: 'a',
  area: [],
  paths: [],
  protect: [],
  checks: [],
  checksIn: [],
  unsafeChecks: [],
  guides: [],
  sandboxVariables: [],
};
