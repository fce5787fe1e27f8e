/** A report as text for a person. */
import type { Report, Role } from "../engine/index.js";

const MOST_NAMES = 30;
const ROLES: Record<Role, string> = {
  feature: "Features",
  label: "Label",
  id: "Identifiers",
  ignored: "Ignored",
};
const METHODS = { ddr: "DDR-SOM", som: "SOM", neat: "NEAT-CLU", kmeans: "k-means" };

const grouped = (value: number): string => value.toLocaleString("en");
const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
const digits = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 4 });

function columns(report: Report): string[] {
  return Object.entries(ROLES).flatMap(([role, heading]) => {
    const names = report.columns.filter((column) => column.role === role).map((column) => column.name);
    const more = names.length > MOST_NAMES ? ` and ${grouped(names.length - MOST_NAMES)} more` : "";
    return names.length > 0 ? [`  ${heading}: ${names.slice(0, MOST_NAMES).join(", ")}${more}`] : [];
  });
}

function method({ spec, map, evolution, seconds }: Report): string {
  const parts = [
    METHODS[spec.method ?? "ddr"],
    map && `${map.rows} × ${map.cols} units`,
    map?.epochs && `${map.epochs} epochs`,
    evolution && `${spec.mode} mode, ${evolution.generations} generations`,
    seconds.train > 0 && `trained in ${seconds.train.toFixed(3)} s`,
  ];
  return parts.filter(Boolean).join(", ");
}

function groups({ groups }: Report): string[] {
  const nameWidth = Math.max(...groups.map(({ name }) => name.length));
  const sizeWidth = Math.max(...groups.map(({ size }) => grouped(size).length));
  return groups.map(
    ({ name, size, description }) =>
      `  ${name.padEnd(nameWidth)}  ${grouped(size).padStart(sizeWidth)} ${size === 1 ? "row " : "rows"}  ${description}`,
  );
}

/** Scores compare clusters, so they need two, and one with several rows. */
function scores({ scores, groups }: Report): string {
  const { clusters, calinskiHarabasz, silhouette, daviesBouldin } = scores;
  if (clusters < 2 || groups.every(({ size }) => size < 2)) return "Clusters:";
  return `Clusters: CH ${digits(calinskiHarabasz)}, silhouette ${silhouette.toFixed(3)}, Davies-Bouldin ${daviesBouldin.toFixed(3)}`;
}

export function summary(file: string, report: Report): string {
  const lines = [
    `${file}: ${counted(report.rows, "row")}, ${counted(report.columns.length, "column")}`,
    ...columns(report),
    ...report.notes.map((note) => `  Note: ${note}`),
    "",
    method(report),
    ...report.remarks.map((remark) => `  ${remark}`),
    "",
    scores(report),
    ...groups(report),
  ];
  // A file's text must not steer the terminal.
  return lines.map((line) => line.replace(/\p{Cc}/gu, " ")).join("\n");
}
