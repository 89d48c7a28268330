import type { Tool } from '../hand';
import type { Model } from '../world';

export const MODELS: Record<Model, string> = {
  simulated: 'Real degrees, moving weather, and snow and ice that remember.',
  classic: 'Snow follows latitude, height and season, with no weather.',
};

const TOOLS: Record<Tool, string> = {
  look: 'Point at a place for its conditions. Drag to pan, and scroll or pinch to zoom.',
  fire: 'A fire warms the air around it, and melts snow and ice as time passes.',
  roof: 'A roof keeps snow and rain off the ground.',
  storm: 'A storm brings cold air, and heavy rain or snow.',
  plough: 'Drag to clear a road, which stays clear until it next snows.',
};

const UNDER_CLASSIC: Partial<Record<Tool, string>> = {
  storm: 'Classic ignores a storm’s rain and snow, and feels only its cold.',
  plough: 'Drag to clear a road. Classic refills it in seconds while the year plays.',
};

export function describeTool(tool: Tool, model: Model): string {
  return (model === 'classic' && UNDER_CLASSIC[tool]) || TOOLS[tool];
}
