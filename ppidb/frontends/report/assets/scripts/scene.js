// Everything that the picture of one cluster holds, in the units of its layout.

import { insideOf } from "./model.js";

// A large cluster is drawn by its parts, and those by theirs. `top` is the outermost disc, and `lead`
// the outermost that is no region, which gives the colour.
function place(scene, cluster, x, y, r, top, lead) {
  const { layout } = cluster;
  const unit = r / layout.radius;
  layout.proteins.forEach((protein, i) => {
    const [dx, dy] = layout.points[i];
    scene.points.push({
      protein,
      x: x + unit * dx,
      y: y + unit * dy,
      unit,
      top,
      lead,
      holder: cluster.cluster,
    });
  });
  layout.parts.forEach((part, i) => {
    const [dx, dy] = layout.centres[i];
    const disc = {
      cluster: part,
      x: x + unit * dx,
      y: y + unit * dy,
      r: unit * part.radius,
      top: top ?? part,
      lead: lead ?? (part.isRegion ? null : part),
    };
    scene.discs.set(part, disc);
    place(scene, part, disc.x, disc.y, disc.r, disc.top, disc.lead);
  });
}

// In a network, a member takes the colour of the smallest labelled part that holds it.
function connect(scene) {
  const { cluster } = scene;
  const { members, edges } = insideOf(cluster);
  const points = new Map(scene.points.map((point) => [point.protein, point]));
  scene.points = members.map((protein) => points.get(protein));
  scene.edges = edges.map((ends) => ends.map((protein) => points.get(protein)));
  scene.parts = cluster.children.filter((part) => part.label);
  if (!scene.parts.length) for (const point of scene.points) point.lead = cluster;
  for (const part of scene.parts) for (const protein of part.members) points.get(protein).lead = part;
}

export function sceneOf(cluster) {
  const { layout } = cluster;
  const isNetwork = !layout.parts.length && cluster.cluster > 0;
  const scene = { cluster, isNetwork, radius: layout.radius, discs: new Map(), points: [] };
  place(scene, cluster, 0, 0, layout.radius);
  scene.hasRegions = layout.parts.some((part) => part.isRegion);
  scene.times = new Map(); // that each protein is drawn
  for (const { protein } of scene.points) scene.times.set(protein, (scene.times.get(protein) ?? 0) + 1);
  if (isNetwork) connect(scene);
  else scene.edges = layout.links.map((ends) => ends.map((i) => scene.discs.get(layout.parts[i])));
  return scene;
}
