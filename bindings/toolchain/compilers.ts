import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { findProgram, note, run, SetupError, type Variables } from './commands.ts';
import { environment } from './conda.ts';
import { buildFolder, root } from './paths.ts';

/** What CMake must be run with. */
export interface Compilers {
  variables: Variables;
  nativeFlags: string[];
}

const packages = [
  'emscripten=4.0.9',
  'clangxx=21.1.8',
  'cmake=4.4.4',
  'ninja=1.13.2',
  'eigen=5.0.1',
  'catch2=3.16.0',
  'fast_float=8.1.0',
  'unordered_dense=4.8.1',
];

const byHand =
  'put Emscripten 4.0.9, CMake 3.25, Ninja and a C++20 compiler on the PATH, and ' +
  'install Eigen 5, Catch2 3, fast_float 8 and unordered_dense 4';

function fetched(): Compilers {
  const prefix = environment('toolchain', packages, byHand);
  // Emscripten's own Binaryen 117 cannot link at -O3, and the two cannot share a prefix.
  const binaryen = environment('binaryen', ['binaryen=121'], byHand);
  return {
    variables: {
      // Only the compilers get this PATH: the prefix holds a Node of its own.
      PATH: `${join(prefix, 'bin')}${delimiter}${process.env.PATH}`,
      CMAKE_PREFIX_PATH: prefix,
      EM_BINARYEN_ROOT: binaryen,
      // Another Emscripten's settings must not reach this one.
      EM_CONFIG: undefined,
      EM_CACHE: undefined,
    },
    nativeFlags: [
      // conda-forge's Catch2 does not link with an older system g++.
      `-DCMAKE_CXX_COMPILER=${join(prefix, 'bin', 'clang++')}`,
      `-DCMAKE_BUILD_RPATH=${join(prefix, 'lib')}`,
    ],
  };
}

/** Throws unless this emcc links at -O3 and CMake finds the libraries. */
function tryInstalled(emcc: string, version: string): void {
  // The bundler relies on the shape of this version's glue.
  if (!/ 4\.0\.9\b/.test(version)) throw new SetupError(version);
  const folder = mkdtempSync(join(tmpdir(), 'lowrank-'));
  const quietly = { output: 'on-failure' } as const;
  try {
    run('cmake', ['-G', 'Ninja', '-S', root, '-B', folder], quietly);
    writeFileSync(join(folder, 'probe.c'), 'int main(void) { return 0; }');
    run(emcc, ['-O3', join(folder, 'probe.c'), '-o', join(folder, 'probe.js')], quietly);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function isSuitable(emcc: string): boolean {
  const stamp = join(buildFolder, 'suitable-emcc');
  try {
    const version = run(emcc, ['--version'], { output: 'on-failure' }).split('\n')[0];
    if (existsSync(stamp) && readFileSync(stamp, 'utf8') === emcc + version) return true;
    tryInstalled(emcc, version);
    mkdirSync(buildFolder, { recursive: true });
    writeFileSync(stamp, emcc + version);
    return true;
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    note(`Not using ${emcc}: it is not a working Emscripten 4.0.9 with the libraries beside it.`);
    return false;
  }
}

/** The machine's own Emscripten and libraries if they will do, or else the pinned ones. */
export function findCompilers(): Compilers {
  const emcc = findProgram('emcc');
  return emcc && isSuitable(emcc) ? { variables: {}, nativeFlags: [] } : fetched();
}
