import { z } from "zod";

export interface SettingRow {
  readonly name: string;
  readonly fallback: string | undefined;
  readonly description: string;
}

export function settingRows(shape: Record<string, z.ZodType>): SettingRow[] {
  return Object.entries(shape).map(([name, type]) => ({
    name,
    fallback: type instanceof z.ZodPrefault ? String(type.def.defaultValue) : undefined,
    description: type.description ?? "",
  }));
}

/** The settings as they end a command's --help. */
export function settingsHelp(shape: Record<string, z.ZodType>): string {
  const entries = settingRows(shape).map(
    ({ name, fallback, description }) =>
      `  ${name}${fallback ? `=${fallback}` : ""}\n      ${description.replaceAll("`", "")}`,
  );
  return `\nEnvironment variables, with their defaults:\n${entries.join("\n")}`;
}
