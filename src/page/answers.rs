use faultline_base::fix::Fix;
use faultline_base::{Error, Result};
use faultline_core::search::Counterexample;
use faultline_scene::link;
use faultline_scene::{Activity, Scene};
use faultline_service::classroom::lesson::Lesson;
use faultline_service::classroom::marking::marks::Marks;
use faultline_service::classroom::marking::roster::FilledRoster;
use faultline_service::classroom::qr::QrPath;
use faultline_service::classroom::setting::posing::PosedSheet;
use faultline_service::classroom::sheet::Question;
use faultline_service::classroom::sheet::vetting::Vetting;
use faultline_service::classroom::tasks::grade::Grade;
use faultline_service::worker::{Reply, Request};
use std::rc::Rc;

const MOST_KEPT: usize = 20;

/// The worker's latest replies, by their requests. Each getter gives None until the worker has answered.
#[derive(Clone, Default)]
pub struct Answers(Vec<Rc<(Request, Result<Reply>)>>);

impl PartialEq for Answers {
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().map(Rc::as_ptr).eq(other.0.iter().map(Rc::as_ptr))
    }
}

/// The worker's reply, or the error that it gave instead. It is None until the worker has replied.
pub type KnownReply<'a, T> = Option<std::result::Result<&'a T, &'a Error>>;

/// Looks up the reply to a request, and gives what it holds if it is of this variant of `Reply`.
macro_rules! answer {
    ($answers:expr, $request:expr, $variant:path) => {
        match $answers.get($request)? {
            Ok($variant(answer)) => Some(Ok(answer)),
            Ok(_) => None,
            Err(error) => Some(Err(error)),
        }
    };
}

impl Answers {
    pub fn get(&self, request: &Request) -> Option<&Result<Reply>> {
        self.0.iter().find(|known| known.0 == *request).map(|known| &known.1)
    }

    pub fn remember(&mut self, request: Request, reply: Result<Reply>) {
        // A large scene's link is long, and is of no use once the scene has changed.
        self.0.retain(|known| !matches!((&known.0, &request), (Request::WriteLink(_), Request::WriteLink(_))));
        self.0.retain(|known| known.0 != request);
        self.0.insert(0, Rc::new((request, reply)));
        self.0.truncate(MOST_KEPT);
    }

    /// A request may have failed only because the worker was out of reach, so it is worth making again.
    pub fn forget_failures(&mut self) {
        self.0.retain(|known| known.1.is_ok());
    }

    /// Gives the lesson that a scene is part of.
    pub fn lesson(&self, scene: &Scene) -> KnownReply<'_, Lesson> {
        let Activity::Lesson { source, .. } = &scene.activity else { return None };
        answer!(self, &Request::Lesson(source.clone()), Reply::Lesson)
    }

    /// Gives the sheet that a scene is part of, as its student gets it.
    pub fn sheet(&self, scene: &Scene) -> KnownReply<'_, PosedSheet> {
        let homework = scene.homework()?;
        answer!(self, &Request::Pose(homework.sheet.clone(), homework.student.clone()), Reply::Posed)
    }

    pub fn grade(&self, request: &Request) -> KnownReply<'_, Grade> {
        answer!(self, request, Reply::Grade)
    }

    pub fn vetting(&self, request: &Request) -> KnownReply<'_, Vec<Vetting>> {
        answer!(self, request, Reply::Vetted)
    }

    /// Gives the latest vetting of any sheet, with the questions that it is about.
    pub fn latest_vetting(&self) -> Option<(&[Question], &[Vetting])> {
        self.0.iter().find_map(|known| match &**known {
            (Request::Vet(questions), Ok(Reply::Vetted(vettings))) => Some((&questions[..], &vettings[..])),
            _ => None,
        })
    }

    pub fn marks(&self, request: &Request) -> KnownReply<'_, Rc<Marks>> {
        answer!(self, request, Reply::Marks)
    }

    pub fn roster(&self, request: &Request) -> KnownReply<'_, (FilledRoster, Rc<[u8]>)> {
        answer!(self, request, Reply::Roster)
    }

    /// Gives the roster that these marks were put into last, whatever the lecturer has chosen since.
    pub fn latest_roster(&self, marks: &Rc<Marks>) -> Option<&(FilledRoster, Rc<[u8]>)> {
        self.0.iter().find_map(|known| match &**known {
            (Request::Roster(_, of, _), Ok(Reply::Roster(roster))) if Rc::ptr_eq(of, marks) => Some(roster),
            _ => None,
        })
    }

    pub fn search(&self, request: &Request) -> KnownReply<'_, Counterexample> {
        answer!(self, request, Reply::Counterexample)
    }

    pub fn fixes(&self, request: &Request) -> KnownReply<'_, Vec<Fix>> {
        answer!(self, request, Reply::Fixes)
    }

    pub fn qr_code(&self, request: &Request) -> KnownReply<'_, QrPath> {
        answer!(self, request, Reply::QrCode)
    }

    /// The link of a small scene is written at once. That of a large one is None until the worker has written it.
    pub fn link(&self, scene: &Scene) -> Option<String> {
        if !scene.is_large() {
            return Some(link::write(scene));
        }
        let Ok(Reply::Link(rewound)) = self.get(&Request::WriteLink(scene.rewound()))? else { return None };
        Some(link::at_step(rewound, scene.step))
    }
}
