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
      `  ${name.padEnd(nameWidth)}  ${grouped(size).padStart(sizeWidth)} rows  ${description}`,
  );
}

export function summary(file: string, report: Report): string {
  const { calinskiHarabasz, silhouette, daviesBouldin } = report.scores;
  const lines = [
    `${file}: ${grouped(report.rows)} rows, ${grouped(report.columns.length)} columns`,
    ...columns(report),
    ...report.notes.map((note) => `  Note: ${note}`),
    "",
    method(report),
    ...report.remarks.map((remark) => `  ${remark}`),
    "",
    `Clusters: CH ${digits(calinskiHarabasz)}, silhouette ${silhouette.toFixed(3)}, Davies-Bouldin ${digits(daviesBouldin)}`,
    ...groups(report),
  ];
  // A file's text must not steer the terminal.
  return lines.map((line) => line.replace(/\p{Cc}/gu, " ")).join("\n");
}
