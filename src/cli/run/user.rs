//! Another account to run programs under.

use std::io;
use std::path::Path;
use std::process::Command;

#[derive(Clone, Copy)]
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has them"))]
pub struct User {
    id: u32,
    group: u32,
}

#[cfg(unix)]
impl User {
    pub fn parse(name: &str) -> Result<Self, &'static str> {
        let user = nix::unistd::User::from_name(name).ok().flatten();
        let user = user.ok_or("there is no such user: add one, as with `useradd`")?;
        let may_become = nix::unistd::geteuid().is_root();
        let user =
            may_become.then_some(user).ok_or("only root can run programs as another user")?;
        Ok(Self { id: user.uid.as_raw(), group: user.gid.as_raw() })
    }

    pub fn let_run(self, command: &mut Command) {
        use std::os::unix::process::CommandExt;
        command.uid(self.id).gid(self.group);
    }

    pub fn give(self, path: &Path) -> io::Result<()> {
        std::os::unix::fs::lchown(path, Some(self.id), Some(self.group))
    }
}

#[cfg(not(unix))]
impl User {
    pub fn parse(_: &str) -> Result<Self, &'static str> {
        Err("this works on Unix only")
    }

    pub fn let_run(self, _: &mut Command) {}

    pub fn give(self, _: &Path) -> io::Result<()> {
        Ok(())
    }
}
