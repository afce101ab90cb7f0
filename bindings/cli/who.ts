import { readFileSync, statSync } from 'node:fs';
import { type Command, Option } from 'commander';
import type { HistoryEntry, Model, Who } from 'lowrank';
import { counted } from './formats.ts';
import { note } from './output.ts';

export interface WhoFlags {
  user?: string;
  history?: string[];
}

export function addWhoFlags(command: Command): Command {
  const history = new Option(
    '--history <id[=value],…>',
    'Someone new, by their items, each with its rating or count or none. Or a file with one such entry a line.',
  );
  return command
    .option('--user <id>', 'A user of the model. With neither this nor --history, anyone.')
    .addOption(
      history.argParser((text, before: string[] = []) => [...before, text]).conflicts('user'),
    );
}

const unquoted = (text: string) =>
  text.trim().replace(/^"(.*)"$/s, (_, inner) => inner.replaceAll('""', '"'));

/** An id that the model knows is taken whole, whatever marks it holds. */
function toEntry(text: string, known: Set<string>, key: string): { item: string } {
  const [, id, value] =
    text.match(/^(.*?)\s*[=:;\t]\s*(-?[\d.,]+)\s*$/s) ??
    text.match(/^(.*),\s*(-?[\d.]+)\s*$/s) ??
    [];
  if (value === undefined || known.has(unquoted(text))) return { item: unquoted(text) };
  return { item: unquoted(id), [key]: Number(value.replace(',', '.')) };
}

function toHistory(texts: string[], model: Model): HistoryEntry[] {
  const known = new Set(model.items);
  const key = model.info.kind === 'ratings' ? 'rating' : 'count';
  const entries = texts.flatMap((text) => {
    const whole = toEntry(text, known, key);
    // `1,2` is two ids, not one with a value.
    if (known.has(whole.item) && !/,\s*-?[\d.]+\s*$/.test(text.slice(whole.item.length)))
      return [whole];
    const isFile = text.length < 256 && statSync(text, { throwIfNoEntry: false })?.isFile();
    const parts = isFile
      ? new TextDecoder().decode(readFileSync(text)).split(/[\r\n]/)
      : text.split(',');
    return parts.filter((part) => part.trim()).map((part) => toEntry(part, known, key));
  });
  const unknown = entries.filter(({ item }) => !known.has(item));
  if (unknown.length > 0) {
    note(
      `Skipped ${counted(unknown.length, 'item')} that the model lacks, such as "${unknown[0].item}".`,
    );
  }
  return entries;
}

export function toWho({ user, history }: WhoFlags, model: Model): Who {
  if (history) return toHistory(history, model);
  if (user !== undefined && !model.users.includes(user)) {
    note(`The model has no user "${user}", so the answer is not personal.`);
  }
  return user ?? null;
}
