// Chooses the layout and the scale that suit the window. The browser does the scrolling.
"use strict";

const READABLE = 11.1 / 13; // screen pixels to a unit of the picture, whose smallest text is 13 units high
const LARGEST = 4;
const ANSWER_SHARE = 0.1; // of the height, for the lines that later steps add above the picture

class Picture {
  constructor(frame, layouts, sign) {
    Object.assign(this, { frame, layouts, sign });
    frame.addEventListener("scroll", () => this.countBeyond());
    frame.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse" && event.buttons === 1) frame.scrollLeft -= event.movementX;
    });
  }

  get width() {
    return this.frame.clientWidth;
  }

  // The layout that is largest when all of it is on the first screen, if its text can then be read.
  bestOnOneScreen() {
    const top = this.frame.getBoundingClientRect().top + scrollY;
    const height = innerHeight - (top < innerHeight / 2 ? top + 8 : 56);
    const choices = this.layouts.map((layout) => {
      const size = layout.viewBox.baseVal;
      return { layout, scale: Math.min(this.width / size.width, height / size.height, LARGEST) };
    });
    const best = choices.reduce((a, b) => (b.scale > a.scale ? b : a));
    if (best.scale < READABLE) return null;
    const withRoomForTheAnswer = (height * (1 - ANSWER_SHARE)) / best.layout.viewBox.baseVal.height;
    return { layout: best.layout, scale: Math.max(READABLE, Math.min(best.scale, withRoomForTheAnswer)) };
  }

  // Else the shortest that needs no scrolling sideways, or the narrowest.
  bestToScroll() {
    const size = (layout) => layout.viewBox.baseVal;
    const fitting = this.layouts.filter((layout) => size(layout).width * READABLE <= this.width);
    if (!fitting.length) {
      return { layout: this.layouts.reduce((a, b) => (size(b).width < size(a).width ? b : a)), scale: READABLE };
    }
    const layout = fitting.reduce((a, b) => (size(b).height < size(a).height ? b : a));
    return { layout, scale: Math.min(this.width / size(layout).width, 1.1) };
  }

  // Returns whether the drawing is a new one.
  show({ layout, scale }) {
    const isNew = layout !== this.layout;
    if (isNew) {
      this.layout = layout;
      this.svg = document.importNode(layout, true);
      this.svg.setAttribute("role", "group");
      this.svg.setAttribute("aria-label", "The class");
      this.frame.replaceChildren(this.svg);
    }
    this.zoomTo(scale);
    return isNew;
  }

  zoomTo(scale) {
    const size = this.layout.viewBox.baseVal;
    const middle = (this.frame.scrollLeft + this.width / 2) / (this.scale ?? scale);
    this.scale = Math.max(Math.min(this.width / size.width, READABLE / 2), Math.min(scale, LARGEST));
    this.svg.setAttribute("width", Math.floor(size.width * this.scale));
    this.svg.setAttribute("height", Math.floor(size.height * this.scale));
    this.frame.scrollLeft = middle * this.scale - this.width / 2;
    this.countBeyond();
  }

  fit() {
    const size = this.layout.viewBox.baseVal;
    const whole = this.bestOnOneScreen();
    this.zoomTo(whole?.layout === this.layout ? whole.scale : Math.min(this.width / size.width, 1.1));
  }

  countBeyond() {
    const edge = this.frame.getBoundingClientRect();
    const boxes = [...this.svg.querySelectorAll(".mark")].map((mark) => mark.getBoundingClientRect());
    const count = boxes.filter((box) => box.left < edge.left || box.right > edge.right).length;
    this.sign.hidden = this.frame.scrollWidth <= this.width + 1;
    this.sign.textContent = `↔ Beyond the sides: ${count} of ${boxes.length}. Drag the picture, or press Fit all.`;
  }
}
