import { nmfFields, svdFields } from './factorizing.ts';
import type { OptionInfo } from './field.ts';
import { importFields, importModelFields } from './importing.ts';
import { evaluateFields, foldFields, holdoutFields, splitFields } from './judging.ts';
import {
  aspectFields,
  explainFields,
  predictFields,
  publishFields,
  recommendFields,
  similarFields,
} from './queries.ts';
import { attributeFields, historyFields, matrixFields, readFields } from './reading.ts';
import { configureFields, loadFields } from './running.ts';
import { sampleFields } from './sampling.ts';
import { algorithmFields, defaultAlgorithms, trainFields } from './training.ts';

export type OptionSet = Readonly<Record<string, Readonly<OptionInfo>>>;

const calls = {
  readRatings: readFields,
  readAttributes: attributeFields,
  readHistory: historyFields,
  readMatrix: matrixFields,
  train: trainFields,
  trainAndScore: holdoutFields,
  crossValidate: foldFields,
  split: splitFields,
  evaluate: evaluateFields,
  sampleRatings: sampleFields,
  predict: predictFields,
  recommend: recommendFields,
  explain: explainFields,
  similarItems: similarFields,
  aspects: aspectFields,
  withoutUsers: publishFields,
  importModel: importModelFields,
  modelFromFactors: importFields,
  loadModel: loadFields,
  configure: configureFields,
  nmf: nmfFields,
  svd: svdFields,
};

/** Every option with its type, default and description, for building flags, forms and docs. */
export const optionCatalog: {
  readonly calls: Readonly<Record<keyof typeof calls, OptionSet>>;
  readonly algorithms: Readonly<Record<keyof typeof algorithmFields, OptionSet>>;
  /** The algorithm that `train` picks for each kind of rows. */
  readonly defaultAlgorithms: typeof defaultAlgorithms;
} = { calls, algorithms: algorithmFields, defaultAlgorithms };
