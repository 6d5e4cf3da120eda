use super::messages::Opened;
use crate::api::files::{FileContents, read_file, unpack};
use crate::classroom::marking::files::FileInfo;
use crate::classroom::sheet::links::for_a_class;
use crate::classroom::sheet::sheet_file;
use crate::formats::options::ReadOptions;
use crate::formats::reading::Reading;
use faultline_base::Draft;
use faultline_base::words::clipped;
use faultline_base::{Error, Result, limits};
use faultline_core::host::{Runner, unless_the_host_failed};
use faultline_scene::{LabId, Scene};
use faultline_unpack::Unpacked;

/// Unlike the API's `read`, this leaves an invalid input for the editor to show. `bytes` holds all the `files`, one
/// after another; a pasted text is no file.
pub async fn open(bytes: &[u8], files: &[FileInfo], options: &ReadOptions, runner: &Runner) -> Result<Opened> {
    if files.len() > 1 {
        return open_several(bytes, files, options, runner).await.map(|reading| Opened::Scenes(for_the_page(reading)));
    }
    let file = unpack(bytes, runner).await?;
    if let Some(attached) = options.current.as_ref().and_then(|current| attached(&file, current)) {
        return Ok(Opened::Scenes(attached));
    }
    Ok(match read_file(&file, options)? {
        FileContents::Lesson(lesson) => {
            Opened::Awaiting(Scene::reading(lesson.pages[0].scene.lab, lesson.markdown).into())
        }
        FileContents::Homework(sheet) => Opened::Awaiting(for_a_class(&sheet_file::write(&sheet)).into()),
        FileContents::Scenes(reading) => {
            let is_elsewhere = options.current.as_ref().is_some_and(|current| current.lab != reading.scenes[0].lab);
            let opened = if is_elsewhere && reading.is_lab_guessed { Opened::ForAnotherLab } else { Opened::Scenes };
            opened(for_the_page(reading))
        }
    })
}

pub async fn open_sample(lab: LabId, runner: &Runner) -> Result<Opened> {
    let viewer = lab.whole().lab.log_viewer().ok_or_else(|| Error::invalid("this lab has no sample log"))?;
    let mut opened = open(viewer.sample().as_bytes(), &[], &ReadOptions::default(), runner).await?;
    if let Opened::Scenes(reading) = &mut opened {
        reading.summary += " This log is a sample. To see your own, drop it on this page.";
    }
    Ok(opened)
}

async fn open_several(mut bytes: &[u8], files: &[FileInfo], options: &ReadOptions, runner: &Runner) -> Result<Reading> {
    let mut readings = Vec::new();
    let mut unread = Vec::new();
    let mut unpacked_bytes = 0;
    for FileInfo { name, size } in files {
        let file = unless_the_host_failed(unpack(bytes.split_off(..*size).unwrap_or_default(), runner).await)?;
        unpacked_bytes += file.as_ref().map_or(0, Unpacked::size);
        limits::text_size(unpacked_bytes)?;
        let reading = file.as_ref().map_err(Error::clone).and_then(|file| match read_file(file, options)? {
            FileContents::Scenes(reading) => Ok(reading),
            FileContents::Lesson(_) => Err(Error::invalid("a lesson has to be opened by itself")),
            FileContents::Homework(_) => Err(Error::invalid("a homework sheet has to be opened by itself")),
        });
        let is_code = |reading: &Reading| {
            reading.scenes.iter().any(|scene| scene.about().inputs.source_in(&scene.input).is_some())
        };
        if let Ok(file) = file
            && reading.as_ref().ok().is_none_or(is_code)
        {
            unread.push((readings.len(), file));
        }
        readings.push((clipped(name, 80), reading));
    }
    // Source code, or a file that is no input, may belong with the other files, as a program does with its dump. If
    // there are two such files, it cannot be told which of them belongs.
    if let [(index, file)] = &unread[..] {
        let mut is_attached = false;
        for (_, reading) in &mut readings {
            let Ok(reading) = reading else { continue };
            for scene in &mut reading.scenes {
                is_attached |= attach(file, scene).is_some();
            }
        }
        if is_attached {
            _ = readings.remove(*index);
        }
    }
    Reading::joined(readings, "file")
}

fn for_the_page(mut reading: Reading) -> Reading {
    for scene in &mut reading.scenes {
        scene.lab.whole().importing.prepare_view(&scene.input, &mut scene.view);
    }
    let is_bare = |scene: &Scene| *scene == Scene::new(scene.lab, Draft::default()).with_input_of(scene);
    reading.states_code |= !reading.scenes.iter().all(is_bare);
    reading
}

/// Adds the file to a scene, if its lab takes the file as belonging to it, and says so in a sentence.
fn attach(file: &Unpacked, scene: &mut Scene) -> Option<&'static str> {
    let Unpacked::Text(decoded) = file else { return None };
    scene.lab.whole().importing.attach(&decoded.text, &mut scene.view)
}

fn attached(file: &Unpacked, current: &Scene) -> Option<Reading> {
    let mut scene = current.clone();
    let summary = attach(file, &mut scene)?;
    let mut reading = Reading::of_several(vec![(scene.about().title.into(), scene)], summary.into());
    reading.states_code = true;
    Some(reading)
}
