/** The data sets that come with the page, and whom to thank for them. */
export interface Sample {
  title: string;
  credit: string;
  /** The clusters that it is known to have. */
  k: number;
}

const FCPS = "FCPS: A. Ultsch, 2005";
const MADE = "Synthetic";

export const SAMPLES: Record<string, Sample> = {
  target: { title: "Target", credit: FCPS, k: 2 },
  hepta: { title: "Hepta", credit: FCPS, k: 7 },
  lsun: { title: "Lsun", credit: FCPS, k: 3 },
  moons: { title: "Moons", credit: MADE, k: 2 },
  blobs5: { title: "5 blobs", credit: MADE, k: 5 },
  iris: { title: "Iris", credit: "R. A. Fisher, 1936; UCI repository", k: 3 },
  wine: { title: "Wine", credit: "M. Forina et al.; UCI repository", k: 3 },
  penguins: {
    title: "Penguins",
    credit: "Gorman, Williams and Fraser, 2014; Horst, Hill and Gorman, 2020",
    k: 3,
  },
  leaf: { title: "Leaves (synthetic)", credit: MADE, k: 3 },
  tetra: { title: "Tetra", credit: FCPS, k: 4 },
  twodiamonds: { title: "Two diamonds", credit: FCPS, k: 2 },
  wingnut: { title: "Wing nut", credit: FCPS, k: 2 },
  chainlink: { title: "Chain link", credit: FCPS, k: 2 },
  atom: { title: "Atom", credit: FCPS, k: 2 },
  engytime: { title: "EngyTime", credit: FCPS, k: 2 },
  golfball: { title: "Golf ball", credit: FCPS, k: 2 },
  blobs7: { title: "7 blobs", credit: MADE, k: 7 },
  blobs10: { title: "10 blobs", credit: MADE, k: 10 },
  rings: { title: "Rings", credit: MADE, k: 2 },
  rings3: { title: "3 rings", credit: MADE, k: 3 },
  spirals: { title: "Spirals", credit: MADE, k: 2 },
  moons_noisy: { title: "Noisy moons", credit: MADE, k: 2 },
  rings_noisy: { title: "Noisy rings", credit: MADE, k: 2 },
};

const URLS = import.meta.glob<string>(["../../samples/*.csv", "../thumbnails/*.csv"], {
  query: "?url",
  import: "default",
  eager: true,
});

export const sampleText = (name: string): Promise<string> => textIn("../../samples", name);

/** Some of a sample's rows, rounded by scripts/thumbnails.mjs. */
export const thumbnailText = (name: string): Promise<string> => textIn("../thumbnails", name);

async function textIn(folder: string, name: string): Promise<string> {
  const url = URLS[`${folder}/${name}.csv`];
  if (!url) throw new Error(`There is no sample called '${name}'.`);
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error("The sample could not be loaded: check the connection, and try again.");
  return response.text();
}
