// The functions of the package bridge/, with their types. The page reaches Python through nothing else.
import { type CallOptions, call } from "./client.ts";
import type * as T from "./types.ts";

export const python = {
  decode: (base64: string) => call<string>(["decode", base64]),
  codesIn: (text: string) => call<string[]>(["codes_in", text]),
  addPart: (text: string, part: string) => call<string | null>(["add_part", text, part]),
  view: (text: string, spheres: boolean) => call<T.View>(["view", text, spheres]),
  preview: (text: string) => call<T.Preview>(["preview", text]),
  symbols: () => call<T.Symbols>(["symbols"]),
  edit: (text: string, edit: T.Edit) => call<T.Edited>(["edit", text, ...edit]),
  fix: (text: string, unsafe: boolean) => call<T.Fix<string>>(["fix", text, unsafe]),
  export: (text: string, format: T.Format) => call<T.Export>(["export", text, format]),
  split: (code: string, limit: number) => call<string[]>(["split", code, limit]),
  saveAs: (code: string, kind: "json" | "svg") => call<string>(["save_as", code, kind]),
  sizes: (format: T.Format) => call<string[]>(["sizes", format]),
  blank: (format: T.Format, size: string, options: CallOptions) =>
    call<string>(["blank", format, size], options),
  generate: (settings: T.GenerateOptions, picture: T.Pixels | null, options: CallOptions) =>
    call<string>(["generate", settings, picture], options),
  moment: (text: string, index: number, spheres: boolean) => call<T.Moment>(["moment", text, index, spheres]),
  restart: (text: string, index: number | null) => call<string>(["restart", text, index]),
  playtest: (text: string, matches: number, options: CallOptions) =>
    call<T.Playtest>(["playtest", text, matches], options),
  playtestMatch: (text: string, index: number) => call<T.SavedMatch>(["playtest_match", text, index]),
  play: ({ text, seed, actions }: T.Game) => call<T.Turn>(["play", text, seed, actions]),
  saveGame: ({ text, seed, actions }: T.Game) => call<string>(["save_game", text, seed, actions]),
  explainConditions: (input: T.Conditions) => call<T.Explained>(["explain_conditions", input]),
  /** With an index into the listed problems, only that one is fixed. */
  fixConditions: (input: T.Conditions, unsafe: boolean, index: number | null = null) =>
    call<T.Fix<T.Conditions>>(["fix_conditions", input, unsafe, index]),
};
