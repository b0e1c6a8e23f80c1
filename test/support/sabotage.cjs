// Preloaded into the product. SABOTAGE="kill 3", "SIGINT 3" or "ENOSPC 3" strikes at its third change to the file system.
const fs = require('node:fs');

const [how, step] = process.env.SABOTAGE.split(' ');
let steps = 0;
let depth = 0;

for (const name of ['writeFileSync', 'renameSync', 'unlinkSync', 'mkdirSync', 'chmodSync', 'symlinkSync']) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (depth === 0 && ++steps === Number(step)) {
      fs.writeSync(2, 'struck\n');
      if (how === 'SIGINT') return process.kill(process.pid, how) && real(...args);
      if (name === 'writeFileSync') real(args[0], args[1].slice(0, 10));
      if (how === 'kill') process.kill(process.pid, 'SIGKILL');
      throw Object.assign(new Error(how), { code: how });
    }
    depth++;
    try {
      return real(...args);
    } finally {
      depth--;
    }
  };
}
