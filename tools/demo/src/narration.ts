import { styleText } from "node:util";

export function heading(text: string): void {
  console.log(`\n${styleText("bold", text)}`);
}

/** Indented rows, each column as wide as its widest cell. */
export function rows(table: readonly (readonly string[])[]): void {
  const width = (column: number): number => Math.max(...table.map((row) => row[column]?.length ?? 0));
  for (const row of table) {
    console.log(`  ${row.map((cell, column) => cell.padEnd(width(column))).join("   ")}`.trimEnd());
  }
}
