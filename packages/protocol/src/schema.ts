import type { TObject, TProperties } from 'typebox';
import { Type } from './type.ts';

/** An object schema that refuses keys it does not list. */
export function Strict<P extends TProperties>(properties: P, options: object = {}): TObject<P> {
  return Type.Object(properties, { additionalProperties: false, ...options });
}

export const Count = Type.Integer({ minimum: 0 });
export const Name = Type.String({ minLength: 1 });
export const Sha256 = Type.String({ pattern: '^[0-9a-f]{64}$' });
export const JsonObject = Type.Record(Type.String(), Type.Unknown());
export type JsonObject = Record<string, unknown>;
