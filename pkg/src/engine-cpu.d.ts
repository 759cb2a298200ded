// scripts/package points this name at the CPU engine of the site.
declare module "engine-cpu" {
  type Bundle = import("../../www/src/worker/bindings").Bundle;
  const instantiate: Bundle["default"];
  export const Engine: Bundle["Engine"];
  export default instantiate;
}
