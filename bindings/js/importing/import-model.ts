import { notStarted, rethrow } from '../engine/guard.ts';
import type { FullModel } from '../model/full-model.ts';
import type { ImportModelOptions } from '../options/importing.ts';
import type { ImportSource } from './files.ts';

/**
 * Serves a model that another library saved: Spark's `ALSModel` or a pipeline with one, the `.npz`
 * of `implicit`, or LIBMF's text. The options say what those files do not record.
 */
export async function importModel(
  source: ImportSource,
  options?: ImportModelOptions,
): Promise<FullModel> {
  // Few need it, so it is a chunk of its own.
  const { convertModel } = await import('./convert.ts').catch(notStarted);
  return convertModel(source, options).catch(rethrow);
}
