// Zoom and pan an SVG within its frame, by mouse, touch and keys. Scales are screen pixels to a unit of the picture.
"use strict";

const READABLE = 11.1 / 13; // the smallest text is 13 units high
const LARGEST_FIT = 1.8;

class Viewport {
  constructor(frame) {
    this.frame = frame;
    const pointers = new Map();
    let travelled = 0;
    frame.onpointerdown = (event) => {
      if (event.isPrimary) pointers.clear();
      pointers.set(event.pointerId, event);
      travelled = 0;
    };
    frame.onpointerup = frame.onpointercancel = (event) => pointers.delete(event.pointerId);
    frame.onpointermove = (event) => {
      const before = pointers.get(event.pointerId);
      if (!before || !event.buttons) return;
      pointers.set(event.pointerId, event);
      const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
      travelled += apart(event, before);
      if (travelled > 6) frame.setPointerCapture(event.pointerId); // no sooner, or a tap would miss its student
      const other = [...pointers.values()].find((each) => each !== event);
      if (other) this.zoom(apart(event, other) / Math.max(apart(before, other), 1), other);
      else this.pan(before.clientX - event.clientX, before.clientY - event.clientY);
    };
    frame.onwheel = (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event);
    };
  }

  scaleToFit({ width, height }) {
    return Math.min(this.frame.clientWidth / width, this.frame.clientHeight / height, LARGEST_FIT);
  }

  // All of it if that is readable; else as many of the marks as can be.
  open(svg, marks) {
    const { x, y, width, height } = svg.viewBox.baseVal;
    Object.assign(this, { svg, bounds: { x, y, width, height } });
    this.fit();
    if (this.scale >= READABLE) return;
    const centres = marks.map((mark) => this.centreOf(mark));
    const [across, down] = [this.frame.clientWidth, this.frame.clientHeight].map((size) => size / READABLE / 2 - 30);
    const company = (a) => centres.filter((b) => Math.abs(a.x - b.x) < across && Math.abs(a.y - b.y) < down).length;
    this.show(centres.reduce((best, each) => (company(each) > company(best) ? each : best)), READABLE);
  }

  centreOf(mark) {
    const { x, y, width, height } = mark.querySelector("rect").getBBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  show(centre, scale) {
    this.scale = Math.max(Math.min(this.scaleToFit(this.bounds), READABLE), Math.min(scale, 4));
    const [width, height] = [this.frame.clientWidth / this.scale, this.frame.clientHeight / this.scale];
    const within = (middle, view, start, size) =>
      view >= size ? start + size / 2 : Math.max(start + view / 2, Math.min(start + size - view / 2, middle));
    this.x = within(centre.x, width, this.bounds.x, this.bounds.width);
    this.y = within(centre.y, height, this.bounds.y, this.bounds.height);
    this.svg.setAttribute("viewBox", [this.x - width / 2, this.y - height / 2, width, height].join(" "));
  }

  fit() {
    this.show({ x: 0, y: 0 }, this.scaleToFit(this.bounds));
  }

  pan(right, down) {
    this.show({ x: this.x + right / this.scale, y: this.y + down / this.scale }, this.scale);
  }

  // The point under the pointer, if there is one, stays where it is.
  zoom(factor, pointer) {
    const box = this.frame.getBoundingClientRect();
    const right = pointer ? pointer.clientX - box.x - box.width / 2 : 0;
    const down = pointer ? pointer.clientY - box.y - box.height / 2 : 0;
    const shift = 1 / this.scale - 1 / Math.min(this.scale * factor, 4);
    this.show({ x: this.x + right * shift, y: this.y + down * shift }, this.scale * factor);
  }

  reveal(mark) {
    const [inner, outer] = [mark, this.frame].map((element) => element.getBoundingClientRect());
    const isInView = inner.left > outer.left && inner.right < outer.right && inner.top > outer.top && inner.bottom < outer.bottom;
    if (!isInView) this.show(this.centreOf(mark), this.scale);
  }
}
