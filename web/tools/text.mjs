// Turns content/text/en/*.toml into src/generated/text.ts. `$SKIDPAD_CONTENT` names content/ for a copy of web/.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'smol-toml';

const web = fileURLToPath(new URL('..', import.meta.url));
const folder = join(process.env.SKIDPAD_CONTENT ?? join(web, '..', 'content'), 'text', 'en');

function read(file) {
  try {
    const words = parse(readFileSync(join(folder, file), 'utf8'));
    checkStrings(words, basename(file, '.toml'));
    return words;
  } catch (error) {
    console.error(`${join(folder, file)}: ${error.message}`);
    process.exit(1);
  }
}

/** A translation can replace only strings. */
function checkStrings(value, key) {
  if (typeof value === 'string') return;
  if (typeof value !== 'object' || Array.isArray(value)) throw new Error(`${key} must be a string or a table`);
  for (const [name, inner] of Object.entries(value)) checkStrings(inner, `${key}.${name}`);
}

const files = readdirSync(folder).filter((file) => file.endsWith('.toml'));
const words = Object.fromEntries(files.sort().map((file) => [basename(file, '.toml'), read(file)]));
const generated = join(web, 'src', 'generated');
mkdirSync(generated, { recursive: true });
writeFileSync(
  join(generated, 'text.ts'),
  `// Made by tools/text.mjs from content/text/en.\nexport const english = ${JSON.stringify(words, null, 2)};\n`,
);
