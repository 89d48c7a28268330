// Lights that follow a simulated climate. A renderer has them do so as it starts a frame. Under classic they stay as they are.

import { AmbientLight, Color, DirectionalLight, FogExp2, type Scene, Vector3 } from 'three';

import { type ClimateArea, checkArea } from './area.js';

const MOONLIT = [0.6, 0.72, 1] as const;

/**
 * The sun by day, and the moon by night. It keeps its own position, colour and intensity, and shines on its `target`.
 * Until you move that target it is the middle of the map, and the shadow's camera takes in the whole map.
 */
export class ClimateSun extends DirectionalLight {
  area: ClimateArea;
  /** Its intensity on a clear day. */
  strength = 3;
  /** Its intensity at night. That is far more than the real moon's, so that a player can see. */
  moonlight = 0.2;
  /** How far it stands from its target, which matters only to its shadow's camera. */
  distance: number;
  private readonly middle: Vector3;

  constructor(area: ClimateArea) {
    super(0xffffff, 3);
    this.area = checkArea(area);
    const [x, z] = area.centre(area.climate.width >> 1, area.climate.height >> 1);
    const radius = Math.hypot(x, z);
    [this.middle, this.distance] = [new Vector3(), 2 * radius];
    Object.assign(this.shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius, far: 4 * radius });
    this.shadow.mapSize.set(2048, 2048);
    this.shadow.normalBias = radius / 700;
  }

  override clone(recursive?: boolean): this {
    const { strength, moonlight, distance } = this;
    return Object.assign(new ClimateSun(this.area).copy(this, recursive), { strength, moonlight, distance }) as this;
  }

  override updateMatrixWorld(force?: boolean): void {
    const { lighting, sunDirection } = this.area;
    const brightness = lighting?.sunColour[0] ?? 1;
    if (lighting && brightness > 0) this.color.setRGB(...lighting.sunColour).multiplyScalar(1 / brightness);
    else if (lighting) this.color.setRGB(...MOONLIT);
    // A full moon, which rises as the sun sets.
    this.intensity = brightness > 0 ? this.strength * brightness : this.moonlight * Math.min(-5 * lighting!.sunDirection[1], 1);
    if (!this.target.parent && this.target.position.equals(this.middle)) {
      const [x, z] = this.area.centre(this.area.climate.width >> 1, this.area.climate.height >> 1);
      this.target.position.copy(this.area.localToWorld(this.middle.set(x, 0, z)));
    }
    this.target.getWorldPosition(this.position).addScaledVector(sunDirection, brightness > 0 ? this.distance : -this.distance);
    this.parent?.worldToLocal(this.position);
    super.updateMatrixWorld(force);
  }
}

/** The light from the sky. It also gives the scene that it is in a background and fog, in place of any plain colour or fog of yours. */
export class ClimateSky extends AmbientLight {
  area: ClimateArea;
  /** Its intensity on a clear day. */
  strength = 1;
  /** What multiplies the density of fog, rain and snow. At 1 it is about true to life where a unit is a metre. */
  fog = 1;
  /** The density of clear air, for each unit of the world. */
  haze = 0;

  constructor(area: ClimateArea) {
    super(new Color(0.75, 0.83, 1), 1);
    this.area = checkArea(area);
  }

  override clone(recursive?: boolean): this {
    const { strength, fog, haze } = this;
    return Object.assign(new ClimateSky(this.area).copy(this, recursive), { strength, fog, haze }) as this;
  }

  override updateMatrixWorld(force?: boolean): void {
    const { lighting, pitch, matrixWorld } = this.area;
    this.intensity = this.strength * (lighting?.daylight ?? 1);
    this.traverseAncestors((ancestor) => {
      if (!lighting || !('isScene' in ancestor)) return;
      const scene = ancestor as Scene;
      const fog = scene.fog instanceof FogExp2 ? scene.fog : (scene.fog = new FogExp2(0));
      // Where a unit is many metres the camera looks over a whole land, which real rain would hide. So there the air is thinner.
      const metres = Math.max(lighting.cellMetres / (pitch * new Vector3().setFromMatrixColumn(matrixWorld, 0).length()), 1);
      fog.density = this.haze + this.fog * Math.min(lighting.fogPerMetre * Math.sqrt(metres), 0.8 / metres);
      fog.color.setRGB(...lighting.skyColour);
      if (!scene.background || scene.background instanceof Color) scene.background = fog.color;
    });
    super.updateMatrixWorld(force);
  }
}
