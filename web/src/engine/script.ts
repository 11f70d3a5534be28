/** The site's planner/engine.js. A script, since a page that is opened from a file may fetch nothing. */
export const engineScript = (packed: string) => `globalThis.domesdayEngine="${packed}";\n`;
