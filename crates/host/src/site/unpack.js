// Starts the single file: gives each packed file an address in memory, and points the scripts at those addresses.
// A built file's name holds a hash, so wherever it stands in quotes it can only mean that file.
// This is not a module, since Firefox and older Chrome take no import map once a module has run.

const TYPES = { js: 'text/javascript', css: 'text/css', json: 'application/json', svg: 'image/svg+xml' };
const QUOTED_FILE = /(["'`])(?:\.{1,2}\/)*(?:[\w-]+\/)*([\w.-]+\.\w+)\1/g;
const addresses = new Map();

const lastName = (path) => path.split('/').pop();
const isScript = (path) => path.endsWith('.js');
const isWorker = (path) => path.endsWith('.worker.js');

function unzip(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip')));
}

function host(path, content) {
  const type = TYPES[path.split('.').pop()];
  const inline = (text) => `data:${type},${encodeURIComponent(text).replaceAll("'", '%27')}`;
  // On a file: page, Chromium takes an audio worklet only from a data: address.
  if (path.includes('worklet')) return inline(content);
  // Vite tells a style sheet by its address's ending, which here is a comment to the browser.
  if (type === TYPES.css) return inline(`${new TextDecoder().decode(content)}/*.css`);
  return `${URL.createObjectURL(new Blob([content], { type }))}#${lastName(path)}`;
}

function relink(source) {
  return source.replace(QUOTED_FILE, (whole, quote, name) =>
    addresses.has(name) ? quote + addresses.get(name) + quote : whole,
  );
}

async function start() {
  const packed = document.getElementById('skidpad-files');
  const { tags, plain, gzipped } = JSON.parse(packed.textContent);
  packed.textContent = '';
  const paths = Object.keys(gzipped);
  const script = async (path) => host(path, relink(await unzip(gzipped[path]).text()));

  for (const [path, text] of Object.entries(plain)) addresses.set(path, host(path, text));
  for (const path of paths.filter((path) => !isScript(path))) {
    addresses.set(lastName(path), host(path, await unzip(gzipped[path]).arrayBuffer()));
  }
  for (const path of paths.filter(isWorker)) addresses.set(lastName(path), await script(path));

  // Modules import each other in circles, so they go by name, through an import map.
  const modules = paths.filter((path) => isScript(path) && !isWorker(path));
  const imports = {};
  for (const path of modules) addresses.set(lastName(path), `skidpad:${path}`);
  for (const path of modules) imports[`skidpad:${path}`] = await script(path);
  const map = Object.assign(document.createElement('script'), { type: 'importmap' });
  map.textContent = JSON.stringify({ imports });
  document.head.append(map);

  // A file: page cannot start a module worker, and the build has made each worker one plain script.
  window.Worker = class extends Worker {
    constructor(address, options) {
      super(address, { ...options, type: 'classic' });
    }
  };

  const { head } = new DOMParser().parseFromString(relink(tags), 'text/html');
  document.head.append(...head.querySelectorAll('link[rel=icon]'));
  for (const sheet of head.querySelectorAll('link[rel=stylesheet]')) {
    await new Promise((onload, onerror) => document.head.append(Object.assign(sheet, { onload, onerror })));
  }
  await import(head.querySelector('script').getAttribute('src'));
}

// The page takes an empty #app, once it has loaded, to mean that its script failed.
const placeholder = document.getElementById('app').appendChild(document.createComment('unpacking'));
start()
  .catch((error) => {
    document.getElementById('not-started').hidden = false;
    console.error(error);
  })
  .finally(() => placeholder.remove());
