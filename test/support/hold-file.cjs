// Preloaded into the product. HOLD="AGENTS.md EPERM 3" refuses three renames onto that file, as Windows does while it is open.
const fs = require('node:fs');

const [name, code, times] = process.env.HOLD.split(' ');
const rename = fs.renameSync;
let refused = 0;

fs.renameSync = (from, to) => {
  if (to.endsWith(name) && refused++ < Number(times)) throw Object.assign(new Error(code), { code });
  rename(from, to);
};
