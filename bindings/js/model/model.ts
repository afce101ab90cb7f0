import type { Recommender } from '#wasm/serve.d.ts';
import { noIndex, type Scores, type Selection } from '../engine/data.ts';
import { guard } from '../engine/guard.ts';
import type { ServingCore, StartServing } from '../engine/serving.ts';
import { LowrankError, show } from '../errors.ts';
import { deepFreeze } from '../freeze.ts';
import { type Id, IdTexts, toId } from '../ids.ts';
import { parseOptions } from '../options/parse.ts';
import {
  type PublishOptions,
  publishFields,
  type RecommendOptions,
  recommendFields,
  type SimilarOptions,
  similarFields,
} from '../options/queries.ts';
import type {
  Explanation,
  Factors,
  Prediction,
  Recommendation,
  SimilarItem,
  UserScore,
} from './answers.ts';
import { writeModel } from './file.ts';
import type { ModelData, ModelInfo } from './info.ts';
import { toPerson, usersOf, type Who } from './person.ts';

/** @internal */
export type ModelType<Instance> = new (
  data: ModelData,
  start: StartServing,
  core?: ServingCore,
) => Instance;

type Role = 'user' | 'item';

function find(recommender: Recommender, role: Role, id: unknown, place = `The ${role}`): number {
  const text = toId(id, () => place);
  return role === 'user' ? recommender.findUser(text) : recommender.findItem(text);
}

/** A trained recommender. It is immutable, and needs no freeing. */
export class Model {
  readonly info: ModelInfo;
  readonly #data: ModelData;
  readonly #ids: Record<Role, IdTexts>;
  readonly #start: () => ServingCore;
  // Made on the first question, since a browser allows only about a hundred instances at once.
  #core?: ServingCore;
  #recommender?: Recommender;

  /** @internal */
  constructor(data: ModelData, start: StartServing, core?: ServingCore) {
    this.info = deepFreeze(data.info);
    this.#data = data;
    this.#ids = { user: new IdTexts(data.named.users), item: new IdTexts(data.named.items) };
    this.#start = start;
    this.#core = core;
  }

  /** @internal */
  static dataOf(model: Model): ModelData {
    if (model instanceof Model) return model.#data;
    throw new LowrankError(
      'INVALID_ARGUMENT',
      `\`model\` must be what train or loadModel gives, not ${show(model)}.`,
    );
  }

  /** @internal */
  static withInfo<Instance extends Model>(model: Instance, changes: Partial<ModelInfo>): Instance {
    return model.#with({ info: { ...model.info, ...changes } });
  }

  /** The ids that the model knows. */
  get users(): readonly string[] {
    return this.#ids.user.all();
  }

  get items(): readonly string[] {
    return this.#ids.item.all();
  }

  /** The rating that this person would give the item or, for events, its ranking score. */
  predict(who: Who, item: Id, options?: Record<string, never>): Prediction {
    parseOptions({}, options, 'predict');
    const { scores, personalized } = this.#ask((recommender) =>
      recommender.predict(toPerson(who, recommender, this.#data), find(recommender, 'item', item)),
    );
    return { score: scores[0], personalized };
  }

  /** The best items for this person, best first. */
  recommend(who: Who, options?: RecommendOptions): Recommendation[] {
    const selection = this.selection('item', parseOptions(recommendFields, options, 'recommend'));
    return this.recommendations(
      this.#ask((recommender) =>
        recommender.recommend(toPerson(who, recommender, this.#data), selection),
      ),
    );
  }

  /** The items most like this one. */
  similarItems(item: Id, options?: SimilarOptions): SimilarItem[] {
    const selection = this.selection('item', parseOptions(similarFields, options, 'similarItems'));
    const subject = this.#subject('item', item);
    return this.#named(
      'item',
      this.#ask((recommender) => recommender.similarItems(subject, selection)),
    );
  }

  /** The users whose taste is most like this one's. */
  similarUsers(user: Id, options?: SimilarOptions): UserScore[] {
    const selection = this.selection('user', parseOptions(similarFields, options, 'similarUsers'));
    const subject = this.#subject('user', user);
    return this.#named(
      'user',
      this.#ask((recommender) => recommender.similarUsers(subject, selection)),
    );
  }

  /** The users who would like this item most, of those who have not had it. */
  audience(item: Id, options?: RecommendOptions): UserScore[] {
    const selection = this.selection('user', parseOptions(recommendFields, options, 'audience'));
    const subject = this.#subject('item', item);
    const seenBy = selection.includeSeen ? [] : usersOf(subject, this.#data.seen);
    return this.#named(
      'user',
      this.#ask((recommender) => recommender.audience(subject, seenBy, selection)),
    );
  }

  /** The parts of a prediction, and which of the person's own items are behind it. */
  explain(who: Who, item: Id): Explanation {
    const { factors, because, ...parts } = this.#ask((recommender) =>
      recommender.explain(
        toPerson(who, recommender, this.#data, true),
        find(recommender, 'item', item),
      ),
    );
    const reasons = this.#named('item', because).map(({ item, score }) => ({
      item,
      contribution: score,
    }));
    return { ...parts, factors: [...factors], because: reasons };
  }

  /** A copy of what was learned. */
  factors(): Factors {
    const { kind, range } = this.info;
    const { users, items, mean } = this.#data.named.parameters;
    return {
      kind,
      ...(kind === 'ratings' && range && { range: [...range] }),
      users: [...this.users],
      items: [...this.items],
      rank: items.factors.columns,
      userFactors: users.factors.values.slice(),
      itemFactors: items.factors.values.slice(),
      userBias: users.bias.slice(),
      itemBias: items.bias.slice(),
      mean,
    };
  }

  /**
   * A model to publish. It holds no user's id, history or vector, and no item that few users had.
   * It still serves histories and similar items. It is not differential privacy.
   */
  withoutUsers(options?: PublishOptions): this {
    const { minUsers } = parseOptions(publishFields, options, 'withoutUsers');
    const named = this.#ask((recommender) => recommender.withoutUsers(minUsers));
    const itemCount = named.items.starts.length - 1;
    const seen = {
      columnCount: itemCount,
      starts: Uint32Array.of(0),
      columns: new Uint32Array(),
      values: new Float32Array(),
    };
    return this.#with({ info: { ...this.info, userCount: 0, itemCount }, named, seen });
  }

  /** The model as a safetensors file. Unless from `withoutUsers`, it holds every user's history. */
  toBytes(): Uint8Array<ArrayBuffer> {
    this.#core ??= this.#start();
    return writeModel(this.#data, this.#core);
  }

  /** @internal */
  protected selection(role: Role, options: RecommendOptions & { count: number }): Selection {
    const indices = (name: 'exclude' | 'only') => {
      const ids = options[name];
      const place = `An entry of \`${name}\``;
      return (
        ids &&
        this.#ask((recommender) => Array.from(ids, (id) => find(recommender, role, id, place)))
      );
    };
    return {
      count: Math.min(options.count, noIndex),
      includeSeen: options.includeSeen,
      exclude: indices('exclude'),
      only: indices('only'),
    };
  }

  /** @internal */
  protected recommendations({ rows, scores, ...list }: Scores): Recommendation[] {
    const { algorithm, kind, range } = this.info;
    // With no link from the person's items to any other, popularity has ordered the list.
    const personalized = list.personalized && !(algorithm === 'ials' && Math.abs(scores[0]) < 2e-5);
    const entries: Recommendation[] = [];
    for (let place = 0; place < rows.length; place++) {
      const item = this.#ids.item.at(rows[place]);
      const score = scores[place];
      const rating = range ? Math.min(Math.max(score, range[0]), range[1]) : score;
      entries.push(
        kind === 'ratings' ? { item, score, rating, personalized } : { item, score, personalized },
      );
    }
    return entries;
  }

  #with(changes: Partial<ModelData>): this {
    return new (this.constructor as ModelType<this>)({ ...this.#data, ...changes }, this.#start);
  }

  #named<Key extends Role>(role: Key, { rows, scores }: Scores) {
    return Array.from(rows, (row, place) => ({
      [role]: this.#ids[role].at(row),
      score: scores[place],
    })) as (Record<Key, string> & { score: number })[];
  }

  #subject(role: Role, id: Id): number {
    const index = this.#ask((recommender) => find(recommender, role, id));
    if (index !== noIndex) return index;
    const [example] = this[`${role}s`];
    throw new LowrankError(
      'UNKNOWN_ID',
      `The model has no ${role} ${show(String(id))}. ${example === undefined ? `It has no ${role}s.` : `Give one of its ${role}s, such as ${show(example)}.`}`,
    );
  }

  #ask<Answer>(question: (recommender: Recommender) => Answer): Answer {
    this.#core ??= this.#start();
    const core = this.#core;
    return guard(core, () => {
      this.#recommender ??= new core.Recommender(this.#data.named);
      return question(this.#recommender);
    });
  }
}
