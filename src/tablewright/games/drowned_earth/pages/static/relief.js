// The table in three dimensions, from above or through a model's eyes. One unit is an inch, and y is up.
import { address, all, element } from "/static/page.js";
import * as THREE from "/static/vendor/three.module.min.js";
import { clamp, gestures } from "/static/gestures.js";

const COLOURS = {
  ruin: 0xb9b5a0, wall: 0xa9a794, floor: 0xd8d4be, walkway: 0xc79a5c, crate: 0xa96c40, tree: 0x6a4a2c,
  impassable: 0x33383d, foliage: 0x3a8044, rough: 0x7d6a48, water: 0x3b8f98,
};
// Tops at one height would flicker through each other.
const PROUD = { wall: 1, walkway: 2 };
const [SKY, GOLD] = [0xbfdcd4, 0xffd23f];
const ARROWS = { ArrowLeft: [-30, 0], ArrowRight: [30, 0], ArrowUp: [0, -30], ArrowDown: [0, 30] };
// In pixels: a model is small, so a tap near one counts.
const FINGER = 16;
const place = ([x, y, z]) => new THREE.Vector3(x / 100, z / 100, y / 100);

function mesh(geometry, color, more = {}) {
  const made = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color, ...more }));
  made.castShadow = made.receiveShadow = true;
  return made;
}

function pieceOf({ kind, x, y, length, width, top = 0, bottom = 0, turn = 0 }, edges) {
  const height = top ? top - bottom + (PROUD[kind] ?? 0) : kind === "water" ? 3 : 1.5;
  const geometry = new THREE.BoxGeometry(length / 100, height / 100, width / 100);
  const more = kind === "foliage" ? { transparent: true, opacity: 0.62, side: THREE.DoubleSide, depthWrite: false } : {};
  const made = mesh(geometry, COLOURS[kind], { ...more, clippingPlanes: edges });
  made.position.copy(place([x, y, bottom + height / 2]));
  made.rotation.y = -turn * Math.PI / 180;
  made.castShadow = top > 0;
  if (top && kind !== "foliage") {
    made.add(new THREE.LineSegments(new THREE.EdgesGeometry(geometry), new THREE.LineBasicMaterial({ color: 0x39413b, clippingPlanes: edges })));
  }
  return made;
}

function upright(at, radius, height, colour, more) {
  const made = mesh(new THREE.CylinderGeometry(radius / 100, radius / 100, height / 100, 28), colour, more);
  made.position.copy(place([at[0], at[1], at[2] + height / 2]));
  return made;
}

function nameplate(model) {
  const canvas = element("canvas", { width: 128, height: 64 });
  const pen = Object.assign(canvas.getContext("2d"), { font: "bold 52px sans-serif", textAlign: "center", lineWidth: 10, fillStyle: "#fff" });
  pen.strokeText(model.initials, 64, 50);
  pen.fillText(model.initials, 64, 50);
  const plate = new THREE.Sprite(new THREE.SpriteMaterial({ map: new THREE.CanvasTexture(canvas), sizeAttenuation: false }));
  plate.center.set(0.5, 0);
  plate.renderOrder = 1;
  plate.position.y = model.height / 200;
  return plate;
}

function build({ table, models, markers, clouds }) {
  const [width, depth] = [table.width / 100, table.depth / 100];
  const scene = Object.assign(new THREE.Scene(), { background: new THREE.Color(SKY) });
  const ground = mesh(new THREE.BoxGeometry(width, 1, depth), 0x8c9c62);
  ground.position.set(width / 2, -0.5, depth / 2);
  const sun = Object.assign(new THREE.DirectionalLight(0xfff3d6, 1.7), { castShadow: true, target: ground });
  sun.position.set(width / 2 - 18, 45, depth / 2 + 24);
  const reach = Math.hypot(width, depth) / 2;
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach });
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = 0.05;
  scene.add(ground, sun, new THREE.HemisphereLight(0xffffff, 0x66755a, 1.7));
  const edges = [[1, 0, 0], [-1, 0, width], [0, 1, 0], [0, -1, depth]].map(([x, z, d]) => new THREE.Plane(new THREE.Vector3(x, 0, z), d));
  for (const piece of table.pieces) scene.add(pieceOf(piece, edges));
  for (const at of markers) scene.add(upright(at, 59, 14, GOLD));
  for (const { at: [x, y, z], radius } of clouds) {
    scene.add(upright([x, y, z - radius], radius, 2 * radius, 0xffffff, { transparent: true, opacity: 0.45, depthWrite: false }));
  }
  for (const model of models) {
    const colour = getComputedStyle(document.querySelector(`.score .${model.colour}`)).getPropertyValue("--seat").trim();
    scene.add(Object.assign(upright(model.at, model.radius, model.height, colour), { name: `model:${model.id}`, userData: { model: model.id } }).add(nameplate(model)));
  }
  return scene;
}

// What the map shows of the move in hand: who is active or may be picked, the path, and where it ends.
function overlay() {
  const group = new THREE.Group();
  const bright = (geometry, color) => new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ color, depthTest: false, transparent: true }));
  for (const thing of all("#view :is(.token:is(.active, [aria-pressed]), .ghost)")) {
    const radius = (thing.querySelector(".base") ?? thing).r.baseVal.value / 100 + 0.15;
    const ring = bright(new THREE.RingGeometry(radius, radius + 0.16, 28).rotateX(-Math.PI / 2), thing.matches(".active, .ghost, [aria-pressed=true]") ? GOLD : 0xffffff);
    ring.position.copy(place(JSON.parse(thing.dataset.at)));
    group.add(ring);
  }
  for (const route of all("#view [data-way]")) {
    const points = JSON.parse(route.dataset.way).map(place);
    for (const [index, end] of points.slice(1).entries()) {
      if (!end.equals(points[index])) group.add(bright(new THREE.TubeGeometry(new THREE.LineCurve3(points[index], end), 1, 0.07, 6), GOLD));
    }
  }
  return group;
}

function discard(scene) {
  scene?.traverse((thing) => {
    for (const part of [thing.geometry, thing.material?.map, thing.material, thing.shadow]) part?.dispose();
  });
}

export class Relief {
  constructor(host) {
    this.host = host;
    this.renderer = new THREE.WebGLRenderer({ antialias: true });
    this.renderer.setPixelRatio(Math.min(2, devicePixelRatio));
    this.renderer.shadowMap.enabled = this.renderer.localClippingEnabled = true;
    this.renderer.shadowMap.autoUpdate = false;
    this.camera = new THREE.PerspectiveCamera(45, 1, 0.05, 400);
    this.canvas = Object.assign(this.renderer.domElement, { role: "img", ariaLabel: "The table in 3D. The arrow keys turn it.", tabIndex: 0 });
    this.eyes = element("select", { ariaLabel: "Point of view", onchange: () => this.lookFrom(this.eyes.value) });
    gestures(this.canvas, { drag: (dx, dy, sliding) => this.drag(dx, dy, sliding), zoom: (factor) => this.zoom(factor) });
    this.canvas.addEventListener("click", (event) => this.tap(event));
    this.canvas.addEventListener("keydown", (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      this.drag(...ARROWS[event.key], event.shiftKey);
    });
    new ResizeObserver(() => this.draw()).observe(host);
  }

  get shown() { return this.canvas.isConnected; }
  hide() { this.host.replaceChildren(); }

  async show(modelId = "") {
    await this.load();
    this.host.replaceChildren(this.canvas, this.eyes);
    this.lookFrom(modelId);
    this.trace();
  }

  async load() {
    this.facts = await (await fetch(address("file/scene.json"))).json();
    discard(this.scene);
    this.scene = build(this.facts);
    this.renderer.shadowMap.needsUpdate = true;
    const chosen = this.eyes.value;
    this.eyes.replaceChildren(new Option("From above", ""), ...this.facts.models.map(({ id, name }) => new Option(`Through the eyes of ${name}`, id)));
    this.eyes.value = chosen;
    if (this.eyes.value !== chosen) this.lookFrom("");
    this.trace();
  }

  get viewer() { return this.facts.models.find((model) => model.id === this.eyes.value); }

  lookFrom(modelId) {
    this.eyes.value = modelId;
    const { table } = this.facts;
    this.centre = place([table.width / 2, table.depth / 2, 0]);
    const from = this.viewer && place(this.viewer.at).sub(this.centre);
    const range = Math.max(table.width, table.depth) / 60;
    Object.assign(this, from ? { bearing: Math.atan2(from.x, from.z), pitch: 0, lens: 65 } : { bearing: 0.12, pitch: 0.9, lens: 45, range });
    this.draw();
  }

  // It is passed to the map, as a tap on the same model or place.
  tap({ offsetX, offsetY }) {
    const { clientWidth: wide, clientHeight: high } = this.canvas;
    const pointer = new THREE.Vector2(2 * offsetX / wide - 1, 1 - 2 * offsetY / high);
    this.scene.updateMatrixWorld();
    const ray = new THREE.Raycaster();
    ray.setFromCamera(pointer, this.camera);
    const solid = this.scene.children.filter((thing) => thing.isMesh && thing.visible && !thing.material.transparent);
    const [hit] = ray.intersectObjects(solid, false);
    const apart = (thing) => {
      const { x, y, z } = thing.position.clone().project(this.camera);
      return z > 1 ? Infinity : Math.hypot((x - pointer.x) * wide, (y - pointer.y) * high) / 2;
    };
    const [near] = solid.filter((thing) => thing.userData.model && apart(thing) < FINGER).sort((a, b) => apart(a) - apart(b));
    const model = hit?.object.userData.model ?? near?.userData.model;
    if (model) document.getElementById(`token-${model}`).dispatchEvent(new MouseEvent("click", { bubbles: true }));
    else if (hit) {
      const [x, ceiling, y] = hit.point.multiplyScalar(100).toArray();
      document.getElementById("view").dispatchEvent(new CustomEvent("place", { detail: { x, y, ceiling: Math.round(ceiling) + 20 } }));
    }
  }

  trace() {
    if (!this.shown) return;
    discard(this.overlay?.removeFromParent());
    this.scene.add((this.overlay = overlay()));
    this.draw();
  }

  drag(dx, dy, sliding) {
    if (sliding && !this.viewer) {
      this.centre.add(new THREE.Vector3(-dx, 0, -dy).applyAxisAngle(this.camera.up, this.bearing).multiplyScalar(this.range / 900));
    } else {
      const pace = this.viewer ? -0.004 : 0.006;
      this.bearing -= dx * pace;
      this.pitch = clamp(this.pitch + dy * pace, this.viewer ? -1.4 : 0.08, 1.5);
    }
    this.draw();
  }

  zoom(factor) {
    if (this.viewer) this.lens = clamp(this.lens * factor, 15, 90);
    else this.range = clamp(this.range * factor, 6, 160);
    this.draw();
  }

  draw() {
    cancelAnimationFrame(this.pending);
    this.pending = requestAnimationFrame(() => {
      if (!this.shown || !this.host.clientHeight) return;
      const { camera, viewer, host } = this;
      const back = new THREE.Vector3().setFromSphericalCoords(1, Math.PI / 2 - this.pitch, this.bearing);
      camera.position.copy(viewer ? place(viewer.eye) : this.centre.clone().addScaledVector(back, this.range * Math.max(1, host.clientHeight / host.clientWidth)));
      camera.lookAt(camera.position.clone().sub(back));
      Object.assign(camera, { aspect: host.clientWidth / host.clientHeight, fov: this.lens, near: viewer ? 0.05 : 2 }).updateProjectionMatrix();
      for (const thing of this.scene.children) thing.visible = thing.name !== `model:${viewer?.id}`;
      // Names keep one size on the screen.
      const tall = 2 * Math.tan(this.lens * Math.PI / 360) * 15 / host.clientHeight;
      for (const plate of this.scene.getObjectsByProperty("isSprite", true)) {
        plate.scale.set(2 * tall, tall, 1);
        plate.material.depthTest = Boolean(viewer);
      }
      this.renderer.setSize(host.clientWidth, host.clientHeight, false);
      this.renderer.render(this.scene, camera);
      this.canvas.dataset.drawn = viewer?.id ?? "above";
    });
  }
}
