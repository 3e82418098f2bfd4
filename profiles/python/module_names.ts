/** Which distribution gives a module, as far as names can tell. Nothing needs to be installed. */

/** Of every Python 3, with the names that code still tries for Python 2. */
const STANDARD = new Set(
  `
  abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64
  BaseHTTPServer bdb binascii binhex bisect builtins bz2 calendar cgi cgitb chunk cmath cmd code codecs codeop
  collections colorsys compileall compression concurrent configparser ConfigParser contextlib contextvars Cookie
  cookielib copy copy_reg copyreg cPickle cProfile crypt cStringIO csv ctypes curses dataclasses datetime dbm
  decimal difflib dis distutils doctest dummy_threading email encodings ensurepip enum errno faulthandler fcntl
  filecmp fileinput fnmatch formatter fpectl fractions ftplib functools gc genericpath getopt getpass gettext glob
  graphlib grp gzip hashlib heapq hmac html htmlentitydefs HTMLParser http httplib idlelib imaplib imghdr imp
  importlib inspect io ipaddress itertools json keyword lib2to3 linecache locale logging lzma macpath mailbox
  mailcap marshal math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt ntpath
  nturl2path numbers opcode operator optparse os ossaudiodev parser pathlib pdb pickle pickletools pipes pkgutil
  platform plistlib poplib posix posixpath pprint profile profiling pstats pty pwd py_compile pyclbr pydoc
  pydoc_data pyexpat queue Queue quopri random re readline reprlib resource rlcompleter runpy sched secrets select
  selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver SocketServer spwd sqlite3
  sre_compile sre_constants sre_parse ssl stat statistics string StringIO stringprep struct subprocess sunau symbol
  symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios test textwrap this thread threading time
  timeit Tkinter tkinter token tokenize tomllib trace traceback tracemalloc tty turtle turtledemo types typing
  unicodedata unittest urllib urllib2 urlparse uu uuid venv warnings wave weakref webbrowser winreg winsound wsgiref
  xdrlib xml xmlrpc xmlrpclib zipapp zipfile zipimport zlib zoneinfo
`.trim().split(/\s+/),
);

/** Modules whose name is no part of their distribution's. */
const DISTRIBUTIONS = new Map(Object.entries({
  "attr": "attrs",
  "bs4": "beautifulsoup4",
  "bson": "pymongo",
  "cairo": "pycairo",
  "crypto": "pycryptodome pycrypto",
  "cryptodome": "pycryptodomex",
  "cv2": "opencv",
  "dns": "dnspython",
  "faiss": "faiss",
  "fitz": "pymupdf",
  "gi": "pygobject",
  "git": "gitpython",
  "google": "protobuf",
  "googleapiclient": "google-api-python-client",
  "gridfs": "pymongo",
  "grpc": "grpcio",
  "grpc-tools": "grpcio-tools",
  "markdown-it": "markdown-it-py",
  "mpl-toolkits": "matplotlib",
  "mysqldb": "mysqlclient",
  "opengl": "pyopengl",
  "osgeo": "gdal",
  "pil": "pillow",
  "pkg-resources": "setuptools",
  "pylab": "matplotlib",
  "pythoncom": "pywin32",
  "pywintypes": "pywin32",
  "pywt": "pywavelets",
  "rest-framework": "djangorestframework",
  "ruamel": "ruamel-yaml",
  "skimage": "scikit-image",
  "sklearn": "scikit-learn",
  "skopt": "scikit-optimize",
  "win32api": "pywin32",
  "win32com": "pywin32",
  "win32con": "pywin32",
  "wx": "wxpython",
  "xdist": "pytest-xdist",
}));

/** A name that starts with `_` is a private part of Python or of a package. */
export function isStandard(module: string): boolean {
  return STANDARD.has(module) || module.startsWith("_");
}

export function normalized(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}

/** `distribution` is normalized. Stubs for a type checker give no module. */
export function gives(distribution: string, module: string): boolean {
  if (/^types-|-stubs$/.test(distribution)) return false;
  const name = normalized(module);
  const joined = (text: string): string => text.replaceAll("-", "");
  const bare = distribution.replace(/^(python3?-|py-?|django-|apache-)|-?(python|py)$/g, "");
  const known = DISTRIBUTIONS.get(name)?.split(" ") ?? [];
  return [distribution, bare].some((each) =>
    [name, ...known].some((wanted) =>
      joined(each).replace(/\d+$/, "") === joined(wanted) || joined(each) === joined(wanted) ||
      each.startsWith(`${wanted}-`) || `${joined(each)}s` === joined(wanted)
    )
  );
}
