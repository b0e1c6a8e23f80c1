import { parse } from 'smol-toml';

export type Table = Record<string, unknown>;

export const isTable = (value: unknown): value is Table =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The value at a path of keys, whatever shape the manifest turns out to have. */
export const dig = (value: unknown, ...keys: string[]): unknown =>
  keys.reduce((parent, key) => (isTable(parent) ? parent[key] : undefined), value);

export const plainText = (text = ''): string => text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');

/** A missing or broken manifest reads as an empty one, which gives no command. */
const lenient =
  (parseText: (text: string) => unknown) =>
  (text: string | undefined): Table => {
    try {
      const value = text && parseText(plainText(text));
      return isTable(value) ? value : {};
    } catch {
      return {};
    }
  };

export const jsonManifest = lenient(JSON.parse);
export const tomlManifest = lenient((text) => parse(text, { integersAsBigInt: 'asNeeded' }));
