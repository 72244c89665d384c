// Runs `tsc --checkJs`, but reports nothing in the old scripts that .biome.jsonc lists.
// tsconfig's "exclude" cannot do that, because tsc still checks an excluded file that another imports.

import { relative } from "node:path";
import ts from "typescript";

const read = (path) => ts.readConfigFile(path, ts.sys.readFile).config;
const patterns = read(".biome.jsonc").files.includes;
const isOld = (file) => patterns.includes(`!${relative(".", file.fileName)}`);

const { fileNames, options, errors } = ts.parseJsonConfigFileContent(
  read(".js/tsconfig.json"),
  ts.sys,
  ts.sys.resolvePath(".js"),
);
const found = [...errors, ...ts.getPreEmitDiagnostics(ts.createProgram(fileNames, options))];
const problems = found.filter(({ file }) => !file || !isOld(file));

process.stderr.write(ts.formatDiagnostics(problems, ts.createCompilerHost(options)));
process.exitCode = problems.length ? 1 : 0;
