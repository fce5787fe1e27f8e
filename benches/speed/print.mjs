/** Prints results as a Markdown table. Each of `columns` is a heading and a function of a result. */
export function printTable(title, results, columns) {
  const lines = [
    Object.keys(columns),
    ...results.map((result) => Object.values(columns).map((cell) => cell(result))),
  ];
  const widths = lines[0].map((_, column) => Math.max(3, ...lines.map((line) => line[column].length)));
  lines.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  const padded = (cell, column) => cell[column ? "padStart" : "padEnd"](widths[column]);
  console.log(`\n${title}\n`);
  for (const line of lines) console.log(`| ${line.map(padded).join(" | ")} |`);
}
