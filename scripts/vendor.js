// Rebuilds the one bundle of third-party code, and its licences, from the versions in package-lock.json.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const folder = "src/feltwork/web/vendor";
const { metafile } = await build({
  // The declarations are plain re-exports, so they say both what the bundle holds and what its types are.
  stdin: { contents: readFileSync(`${folder}/bundle.d.ts`, "utf8"), resolveDir: "." },
  outfile: `${folder}/bundle.js`,
  banner: { js: "// Third-party code, built by `npm run vendor`. Its licences are in LICENSES.txt." },
  bundle: true,
  format: "esm",
  metafile: true,
  minify: true,
});

const paths = Object.keys(metafile.inputs).map((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
const notices = [...new Set(paths.filter(Boolean))].sort().map((path) => {
  const { name, version } = JSON.parse(readFileSync(`${path}/package.json`, "utf8"));
  const licence = readdirSync(path).find((file) => /^licen[cs]e/i.test(file));
  return `${name} ${version}\n\n${readFileSync(`${path}/${licence}`, "utf8").trim()}\n`;
});
writeFileSync(`${folder}/LICENSES.txt`, notices.join(`\n${"-".repeat(80)}\n\n`));
