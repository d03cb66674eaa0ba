// The functions of bridge.py, with their types. The page reaches Python through nothing else.
import { call } from "./client.ts";
import type * as T from "./types.ts";

export const python = {
  decode: (base64: string) => call<string>("decode", base64),
  view: (text: string, spheres: boolean) => call<T.View>("view", text, spheres),
  symbols: () => call<T.Symbols>("symbols"),
  edit: (text: string, edit: T.Edit) => call<string>("edit", text, ...edit),
  fix: (text: string, unsafe: boolean) => call<T.Fix<string>>("fix", text, unsafe),
  export: (text: string, format: T.Format) => call<T.Export>("export", text, format),
  split: (code: string, limit: number) => call<string[]>("split", code, limit),
  saveAs: (code: string, kind: "json" | "svg") => call<string>("save_as", code, kind),
  sizes: (format: T.Format) => call<string[]>("sizes", format),
  blank: (format: T.Format, size: string) => call<string>("blank", format, size),
  generate: (options: T.GenerateOptions, picture?: T.Pixels) => call<string>("generate", options, picture),
  moment: (text: string, index: number, spheres: boolean) => call<T.Moment>("moment", text, index, spheres),
  dropsReplay: (before: string, after: string) => call<boolean>("drops_replay", before, after),
  playOn: (text: string, index: number) => call<string>("play_on", text, index),
  explainConditions: (input: T.Conditions) => call<T.Explained>("explain_conditions", input),
  fixConditions: (input: T.Conditions, unsafe: boolean) =>
    call<T.Fix<T.Conditions>>("fix_conditions", input, unsafe),
};
