import { join } from 'node:path';
import { environment } from './conda.ts';

/** A Python with the safetensors library, to check that others can read our model files. */
export function pythonWithSafetensors(): string {
  const packages = ['python=3.12', 'safetensors=0.8.0', 'numpy=2'];
  return join(environment('python', packages, 'unset CI to skip this check'), 'bin', 'python');
}
