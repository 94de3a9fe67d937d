//! The modules depend on each other as docs/architecture.md says.

use std::fs;
use std::path::Path;

/// Returns the code of every Rust file below a folder, without its comments.
fn sources(folder: &Path) -> String {
    let mut text = String::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            text += &sources(&path);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let source = fs::read_to_string(path).unwrap();
            text.extend(source.lines().filter(|line| !line.trim_start().starts_with("//")));
        }
    }
    text
}

#[test]
fn drawing_and_diagnosing_do_not_import_each_other() {
    let forbidden: [(&str, &[&str]); 4] = [
        ("board", &["read", "draw", "diagnose", "report"]),
        ("read", &["draw", "diagnose", "report"]),
        ("draw", &["diagnose", "report"]),
        ("diagnose", &["draw", "report"]),
    ];
    for (module, others) in forbidden {
        let text = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module));
        // An import from the crate's root would hide which module it comes from.
        let imports: Vec<&str> = text.split("crate::").skip(1).collect();
        assert!(!imports.is_empty(), "{module}");
        for import in imports {
            let name = import.split([':', ';']).next().unwrap();
            let is_module = name.chars().all(|c| c.is_ascii_lowercase());
            assert!(is_module && !others.contains(&name), "{module} imports {name}");
        }
    }
}
