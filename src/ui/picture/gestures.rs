//! One drawing, and what the pointer and the keys do in it.

use super::item_menu::ItemMenu;
use super::{scrolling, svg};
use crate::page::action::{Change, Editing, PlayerAction};
use crate::page::session::Document;
use crate::ui::browser;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use faultline_base::{Button, Edit, Place};
use faultline_core::draft::Kind;
use faultline_core::picture::{Drawing, Gesture, Mark, Vec2, path, px};
use faultline_core::text::cell;
use faultline_scene::Task;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

/// A pointer that moves less than this is pressing, not dragging.
const SLOP: f64 = 4.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub drawing: Shared<Drawing>,
    pub document: Shared<Document>,
    pub is_editing: bool,
    pub zoom: f64,
    /// Whether the drawing is only the last good picture, whose marks may stand for other rows than they did.
    pub is_stale: bool,
    pub sender: Sender,
}

struct Drag {
    /// The mark as it was when the drag began, since the picture changes under the pointer.
    mark: Mark,
    /// Where in the window the drag began, and the picture's scale then. The picture may move or shrink meanwhile.
    start: Vec2,
    scale: f64,
    has_moved: bool,
}

/// A gesture that has been begun.
#[derive(Clone, Default, PartialEq)]
enum Pending {
    #[default]
    None,
    Connect {
        gesture: Gesture,
        from: Vec2,
        to: Vec2,
    },
    Type {
        place: Place,
        text: String,
        at: Vec2,
        label: String,
    },
    Offer {
        name: String,
        buttons: Vec<Button>,
        at: Vec2,
    },
}

#[derive(Clone)]
struct GestureHandler {
    drawing: Shared<Drawing>,
    document: Shared<Document>,
    is_stale: bool,
    sender: Sender,
    svg: NodeRef,
    drag: Rc<RefCell<Option<Drag>>>,
    pending: UseStateHandle<Pending>,
}

impl GestureHandler {
    fn on<E: 'static>(&self, handle: fn(&Self, &E) -> Option<()>) -> Callback<E> {
        let handler = self.clone();
        Callback::from(move |event| _ = handle(&handler, &event))
    }

    fn mark(&self, event: &Event) -> Option<&Mark> {
        let element = browser::closest(event, "[data-mark]").filter(|_| !self.is_stale)?;
        self.drawing.marks.get(element.get_attribute("data-mark")?.parse::<usize>().ok()?)
    }

    /// Gives the position of the drawing's top left corner in the window, and its scale. It is centred in its element.
    fn placement(&self) -> Option<(Vec2, f64)> {
        let (bounds, Drawing { width, height, .. }) =
            (self.svg.cast::<Element>()?.get_bounding_client_rect(), &*self.drawing);
        let scale = (bounds.width() / width).min(bounds.height() / height);
        let left = bounds.x() + (bounds.width() - width * scale) / 2.0;
        Some(((left, bounds.y() + (bounds.height() - height * scale) / 2.0), scale))
    }

    /// The pointer's position in the drawing.
    fn position(&self, event: &PointerEvent) -> Option<Vec2> {
        let ((left, top), scale) = self.placement()?;
        Some(((f64::from(event.client_x()) - left) / scale, (f64::from(event.client_y()) - top) / scale))
    }

    fn connect(&self, target: &str) {
        if let Pending::Connect { gesture, .. } = &*self.pending
            && let Some(edit) = gesture.connected(target)
        {
            self.sender.send(edit);
        }
    }

    fn press(&self, mark: &Mark) -> Option<()> {
        let (control, at) = (mark.control.as_ref()?, (mark.x, mark.y));
        let mut next = Pending::None;
        match &control.action {
            Gesture::Press(edit) => self.sender.send(Change::Edit(edit.clone())),
            Gesture::Offer(buttons) => {
                let ((left, top), scale) = self.placement()?;
                let at = (left + at.0 * scale, top + at.1 * scale);
                next = Pending::Offer { name: control.label.clone(), buttons: buttons.clone(), at };
            }
            Gesture::Type(place, text) => {
                next = Pending::Type { place: place.clone(), text: text.clone(), at, label: control.label.clone() }
            }
            gesture @ (Gesture::Connect { .. } | Gesture::Point { .. }) => {
                next = Pending::Connect { gesture: gesture.clone(), from: at, to: (at.0 + 24.0, at.1) }
            }
            Gesture::Move { item, .. } | Gesture::Receive(item) => self.connect(item),
            Gesture::Choose(index) => self.sender.send(PlayerAction::Choose(*index)),
            Gesture::Slide { .. } => {}
        }
        self.pending.set(next);
        Some(())
    }

    fn click(&self, event: &MouseEvent) -> Option<()> {
        // A draggable mark is pressed in `release`, unless the click comes from assistive software.
        browser::closest(event, if event.detail() == 0 { "[data-mark]" } else { "[data-gesture=press]" })?;
        // The second half of a double click would answer the next question, unseen. A move by hand is no answer yet.
        let is_an_answer =
            |mark: &Mark| mark.control.as_ref().is_some_and(|control| matches!(control.action, Gesture::Choose(_)));
        let may_repeat = event.detail() <= 1 || self.document.scene().open_task().is_some_and(Task::is_by_hand);
        self.press(self.mark(event).filter(|mark| may_repeat || !is_an_answer(mark))?)
    }

    fn grab(&self, event: &PointerEvent) -> Option<()> {
        browser::closest(event, "[data-gesture=drag]")?;
        let (mark, (_, scale)) = (self.mark(event)?.clone(), self.placement()?);
        let start = (event.client_x().into(), event.client_y().into());
        self.drag.replace(Some(Drag { mark, start, scale, has_moved: false }));
        self.sender.send(Editing::EndUndoStep);
        let svg: Element = self.svg.cast()?;
        _ = svg.set_attribute("data-dragging", "");
        svg.set_pointer_capture(event.pointer_id()).ok()
    }

    fn pull(&self, event: &PointerEvent) -> Option<()> {
        let mut held = self.drag.borrow_mut();
        let Some(drag) = held.as_mut() else { return scrolling::pan(&self.svg, event) };
        let to = self.position(event)?;
        let moved = |now: i32, start: f64| (f64::from(now) - start) / drag.scale;
        let by = (moved(event.client_x(), drag.start.0), moved(event.client_y(), drag.start.1));
        drag.has_moved |= by.0.abs() + by.1.abs() > SLOP;
        let (from, gesture) =
            ((drag.mark.x, drag.mark.y), drag.mark.control.clone().filter(|_| drag.has_moved)?.action);
        drop(held);
        match gesture {
            gesture if gesture.starts_a_connection() => self.pending.set(Pending::Connect { gesture, from, to }),
            gesture => self.sender.send(Change::Drag(gesture.dragged(by)?)),
        }
        Some(())
    }

    fn release(&self, event: &PointerEvent) -> Option<()> {
        let drag = self.drag.take()?;
        _ = self.svg.cast::<Element>()?.remove_attribute("data-dragging");
        if event.type_() == "pointerup" {
            if !drag.has_moved {
                return self.press(&drag.mark);
            }
            if drag.mark.control?.action.starts_a_connection()
                && let Some(target) = self.drawing.landing(self.position(event)?)
            {
                self.connect(target);
            }
        }
        self.pending.set(Pending::None);
        Some(())
    }

    fn key(&self, event: &KeyboardEvent) -> Option<()> {
        let mark = self.mark(event)?;
        let nudge = |by| mark.control.as_ref()?.action.nudged(by).map(|edit| self.sender.send(Change::Edit(edit)));
        match &*event.key() {
            "Enter" | " " if event.repeat() => Some(()),
            "Enter" | " " => self.press(mark),
            "Escape" => (*self.pending != Pending::None).then(|| self.pending.set(Pending::None)),
            "ArrowLeft" => nudge((-1.0, 0.0)),
            "ArrowRight" => nudge((1.0, 0.0)),
            "ArrowUp" => nudge((0.0, -1.0)),
            "ArrowDown" => nudge((0.0, 1.0)),
            _ => None,
        }?;
        event.prevent_default();
        Some(())
    }

    /// Takes what was typed on Enter or on leaving the field.
    fn commit(&self, event: &Event) -> Option<()> {
        let Pending::Type { place, .. } = &*self.pending else { return None };
        let field = self.document.scene().schema().iter().find(|field| field.key == place.field);
        let value = cell::read(&browser::value_of(event), field.map_or(Kind::Number, |field| field.kind(place.column)));
        self.sender.send(Change::Edit(Edit::Set(place.clone(), value)));
        self.pending.set(Pending::None);
        Some(())
    }

    fn key_in_field(&self, event: &KeyboardEvent) -> Option<()> {
        let Pending::Type { text, .. } = &*self.pending else { return None };
        match &*event.key() {
            "Enter" => {}
            "Escape" => event.target_dyn_into::<HtmlInputElement>()?.set_value(text),
            _ => return None,
        }
        event.prevent_default();
        self.svg.cast::<web_sys::SvgElement>()?.focus().ok()
    }

    fn menu(&self) -> Html {
        let Pending::Offer { name, buttons, at } = (*self.pending).clone() else { return Html::default() };
        let (key, pending) = (name.clone(), self.pending.setter());
        let onclose = Callback::from(move |()| pending.set(Pending::None));
        html! {
            <ItemMenu
                {key}
                {name}
                {buttons}
                {at}
                document={self.document.clone()}
                sender={self.sender.only()}
                {onclose}
            />
        }
    }

    fn overlay(&self) -> Html {
        match &*self.pending {
            Pending::None | Pending::Offer { .. } => Html::default(),
            Pending::Connect { from, to, .. } => {
                html! { <g class="now inert"><path class="wire thick dashed" d={path('M', &[*from, *to])} /></g> }
            }
            Pending::Type { text, at, label, .. } => html! {
                <foreignObject x={px(at.0 - 36.0)} y={px(at.1 - 22.0)} width="72" height="36">
                    <input
                        xmlns="http://www.w3.org/1999/xhtml"
                        type="text"
                        class="in-picture"
                        aria-label={label.clone()}
                        data-start={text.clone()}
                        onkeydown={self.on(Self::key_in_field)}
                        onblur={self.on(|handler, event: &FocusEvent| handler.commit(event))}
                    />
                </foreignObject>
            },
        }
    }
}

#[component]
pub fn Canvas(Props { drawing, document, is_editing, zoom, is_stale, sender }: &Props) -> Html {
    let handler = GestureHandler {
        drawing: drawing.clone(),
        document: document.clone(),
        is_stale: *is_stale,
        sender: sender.clone(),
        svg: use_node_ref(),
        drag: use_mut_ref(|| None),
        pending: use_state_eq(Pending::default),
    };
    let pending = handler.pending.clone();
    use_effect_with(*is_editing, move |_| pending.set(Pending::None));
    use_effect_with((*handler.pending).clone(), |_| {
        if let Some(field) = browser::find("input.in-picture").map(JsCast::unchecked_into::<HtmlInputElement>) {
            field.set_value(&field.get_attribute("data-start").unwrap_or_default());
            _ = field.focus();
            field.select();
        }
    });
    let (svg, centred) = (handler.svg.clone(), drawing.clone());
    use_effect_with((*zoom > 1.0).then(|| (*zoom, drawing.description.clone())), move |shown| {
        shown.as_ref().and_then(|_| scrolling::centre(&svg, &centred));
    });
    let (svg, revealed) = (handler.svg.clone(), drawing.clone());
    use_effect_with(drawing.focus, move |_| _ = scrolling::reveal(&svg, &revealed));
    let style = scrolling::least_size(drawing, *zoom);
    html! {
        <div class={if *is_editing { "canvas editing" } else { "canvas" }}>
            <svg
                class="drawing"
                viewBox={svg::view_box(drawing)}
                {style}
                role="group"
                aria-label={drawing.description.clone()}
                tabindex="0"
                ref={handler.svg.clone()}
                onclick={handler.on(GestureHandler::click)}
                onkeydown={handler.on(GestureHandler::key)}
                onpointerdown={handler.on(GestureHandler::grab)}
                onpointermove={handler.on(GestureHandler::pull)}
                onpointerup={handler.on(GestureHandler::release)}
                onpointercancel={handler.on(GestureHandler::release)}
            >
                <g>{ svg::marks(drawing) }</g>
                { handler.overlay() }
            </svg>
            { handler.menu() }
        </div>
    }
}
