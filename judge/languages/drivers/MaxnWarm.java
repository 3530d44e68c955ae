// Runs one JVM program many times, each with its classes loaded anew, and so with fresh static state.
// Usage: MaxnWarm CLASS_FOLDER MAIN_CLASS. sandbox/supervisor/warm.c describes the messages on descriptor 3.
// It keeps to Java 8's language and library.
import java.io.*;
import java.lang.reflect.*;
import java.nio.*;
import java.nio.file.*;
import java.util.*;

public final class MaxnWarm {
  private static final int CHANNEL = 3;
  private static volatile Run current;

  /** The program's classes call this in place of System.exit. */
  public static void exit(int status) {
    current.end(status);
    throw new Error("System.exit");
  }

  public static void main(String[] command) throws Exception {
    FileDescriptor channel = new FileDescriptor();
    Streams.NUMBER.setInt(channel, CHANNEL);
    DataInputStream requests = new DataInputStream(new BufferedInputStream(new FileInputStream(channel)));
    OutputStream answers = new FileOutputStream(channel);
    Properties properties = System.getProperties();
    Locale locale = Locale.getDefault();
    while (true) {
      byte[] request = new byte[Integer.reverseBytes(requests.readInt())];
      requests.readFully(request);
      String[] arguments = new String(request, "UTF-8").split("\0", -1);
      System.setProperties((Properties) properties.clone());
      Locale.setDefault(locale);
      Thread.setDefaultUncaughtExceptionHandler(null);
      current = new Run(new ProgramLoader(Paths.get(command[0])), command[1], Arrays.copyOf(arguments, arguments.length - 1));
      int status = current.complete();
      answers.write(ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putInt((status & 255) << 8).putInt(peakKiB()).array());
    }
  }

  /** Of the whole process, so it is never less than a cold run's. */
  private static int peakKiB() throws IOException {
    String status = new String(Files.readAllBytes(Paths.get("/proc/self/status")), "ISO-8859-1");
    int start = status.indexOf("VmHWM:") + "VmHWM:".length();
    return Integer.parseInt(status.substring(start, status.indexOf("kB", start)).trim());
  }
}

/** One run, from the start of its main thread until System.exit or the end of its last thread that is no daemon. */
final class Run implements Runnable {
  private static final ThreadGroup GROUP = new ThreadGroup("main");
  private static final Thread DRIVER = Thread.currentThread();

  /** Threads of earlier runs that wait for ever, as those of a pool do. */
  private static final Set<Thread> LEFT_OVER = new HashSet<>();
  private static final int MOST_LEFT_OVER = 400;
  private static final long SETTLING_NS = 100_000_000;

  private final ClassLoader loader;
  private final String mainClass;
  private final String[] arguments;
  private final Streams streams = new Streams();
  private volatile boolean hasThrown;
  private Integer status;

  Run(ClassLoader loader, String mainClass, String[] arguments) throws Exception {
    this.loader = loader;
    this.mainClass = mainClass;
    this.arguments = arguments;
  }

  /** The first status stands, and nothing that is printed later counts. */
  synchronized void end(int exitStatus) {
    if (status != null) return;
    status = exitStatus;
    streams.close();
    DRIVER.interrupt();
  }

  int complete() throws InterruptedException {
    Thread main = new Thread(GROUP, this, "main");
    main.setContextClassLoader(loader);
    main.start();
    try {
      for (Thread awaited = main; awaited != null; awaited = threadThatIsNoDaemon()) awaited.join();
    } catch (InterruptedException exited) {
      // `end` has the status.
    }
    end(hasThrown ? 1 : 0);
    Thread.interrupted();
    for (Thread thread : threads()) thread.interrupt();
    long deadline = System.nanoTime() + SETTLING_NS;
    for (Thread thread : threads()) settle(thread, deadline);
    return status;
  }

  @Override
  public void run() {
    try {
      Class<?> type = Class.forName(mainClass, true, loader);
      Method main = null;
      for (Method method : type.getDeclaredMethods()) {
        if (!method.getName().equals("main")) continue;
        boolean takesArguments = Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class});
        if (takesArguments || (main == null && method.getParameterCount() == 0)) main = method;
      }
      main.setAccessible(true);
      main.invoke(instanceFor(main), main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
    } catch (Throwable thrown) {
      hasThrown = true;
    }
  }

  /** From Java 25, main need not be static. */
  private static Object instanceFor(Method main) throws ReflectiveOperationException {
    if (Modifier.isStatic(main.getModifiers())) return null;
    Constructor<?> constructor = main.getDeclaringClass().getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  private static List<Thread> threads() {
    Thread[] all = new Thread[GROUP.activeCount() + 64];
    List<Thread> threads = new ArrayList<>(Arrays.asList(all).subList(0, GROUP.enumerate(all)));
    threads.removeAll(LEFT_OVER);
    return threads;
  }

  private static Thread threadThatIsNoDaemon() {
    for (Thread thread : threads()) if (!thread.isDaemon()) return thread;
    return null;
  }

  /** Waits until an interrupted thread has ended or is idle. Java can't kill one that goes on, so the process ends then. */
  private static void settle(Thread thread, long deadline) throws InterruptedException {
    while (thread.isAlive()) {
      Thread.State state = thread.getState();
      if ((state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING) && !thread.isInterrupted()) {
        thread.join(1);
        if (thread.isAlive()) LEFT_OVER.add(thread);
        break;
      }
      if (System.nanoTime() > deadline) Runtime.getRuntime().halt(1);
      thread.join(1);
    }
    if (LEFT_OVER.size() > MOST_LEFT_OVER) Runtime.getRuntime().halt(1);
  }
}

/** A run's own standard streams. They are opened anew, since programs close them, and also use FileDescriptor.out itself. */
final class Streams {
  static final Field NUMBER = field("fd");

  /** The descriptors' cleaners would close their numbers if these were collected. */
  private final FileInputStream in = new FileInputStream("/dev/stdin");
  private final FileOutputStream out = new FileOutputStream("/dev/stdout");
  private final FileOutputStream err = new FileOutputStream("/dev/stderr");

  Streams() throws Exception {
    System.setIn(new BufferedInputStream(new FileInputStream(move(in.getFD(), FileDescriptor.in))));
    System.setOut(printingTo(move(out.getFD(), FileDescriptor.out)));
    System.setErr(printingTo(move(err.getFD(), FileDescriptor.err)));
  }

  /** As at the end of a process, nothing is flushed. */
  void close() {
    for (FileDescriptor descriptor : Arrays.asList(FileDescriptor.in, FileDescriptor.out, FileDescriptor.err)) {
      try {
        if (descriptor.valid()) new FileInputStream(detached(descriptor)).close();
      } catch (IOException | IllegalAccessException failure) {
        Runtime.getRuntime().halt(1);
      }
    }
  }

  private static Field field(String name) {
    try {
      Field field = FileDescriptor.class.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException missing) {
      return null;
    }
  }

  private static final Field[] OPEN_STATE = {NUMBER, field("closed"), field("cleanup")};
  private static final Field[] ATTACHED_STREAMS = {field("parent"), field("otherParents")};

  private static FileDescriptor move(FileDescriptor from, FileDescriptor to) throws IllegalAccessException {
    for (Field field : OPEN_STATE) if (field != null) field.set(to, field.get(from));
    NUMBER.setInt(from, -1);
    return detached(to);
  }

  /** Closing a descriptor closes the streams that were made on it, and one of those might flush. */
  private static FileDescriptor detached(FileDescriptor descriptor) throws IllegalAccessException {
    for (Field field : ATTACHED_STREAMS) field.set(descriptor, null);
    return descriptor;
  }

  private static PrintStream printingTo(FileDescriptor descriptor) throws IOException {
    return new PrintStream(new BufferedOutputStream(new FileOutputStream(descriptor)), true, "UTF-8");
  }
}

/** Defines the program's classes for one run. Libraries are its parent's, and are loaded once. */
final class ProgramLoader extends ClassLoader {
  private static final Map<String, byte[]> CLASS_FILES = new HashMap<>();
  private static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, METHOD = 10;

  /** The size of each kind of constant after its tag (The Java Virtual Machine Specification, 4.4). */
  private static final int[] BYTES_BY_TAG = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

  private final Path folder;

  ProgramLoader(Path folder) {
    super(MaxnWarm.class.getClassLoader());
    this.folder = folder;
  }

  /** The program's own classes come first, so that one of them may have the name of a class of this file. */
  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    byte[] bytes = classFileOf(name);
    if (bytes == null) return getParent().loadClass(name);
    Class<?> loaded = findLoadedClass(name);
    return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
  }

  private byte[] classFileOf(String name) {
    synchronized (CLASS_FILES) {
      if (!CLASS_FILES.containsKey(name)) {
        try {
          CLASS_FILES.put(name, withOwnExit(Files.readAllBytes(folder.resolve(name.replace('.', '/') + ".class"))));
        } catch (IOException missing) {
          CLASS_FILES.put(name, null);
        }
      }
      return CLASS_FILES.get(name);
    }
  }

  /** Points the constant for System.exit at MaxnWarm.exit. A security manager could catch it only before Java 24. */
  private static byte[] withOwnExit(byte[] file) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(file);
    int count = bytes.getChar(8), end = 10;
    int[] starts = new int[count];
    for (int index = 1; index < count; index++) {
      int tag = file[starts[index] = end];
      end += 1 + BYTES_BY_TAG[tag] + (tag == TEXT ? bytes.getChar(end + 1) : 0);
      if (tag == LONG || tag == DOUBLE) index++;
    }
    for (int start : starts) {
      if (start == 0 || file[start] != METHOD) continue;
      String owner = nameOf(bytes, starts, start + 1), name = nameOf(bytes, starts, start + 3);
      if (owner.equals("java/lang/System") && name.equals("exit")) bytes.putChar(start + 1, (char) (count + 1));
      // Hooks run only when a process ends, so such a program is left to cold runs.
      if (name.equals("addShutdownHook")) Runtime.getRuntime().halt(1);
    }
    bytes.putChar(8, (char) (count + 2));
    ByteArrayOutputStream changed = new ByteArrayOutputStream();
    DataOutputStream writer = new DataOutputStream(changed);
    writer.write(file, 0, end);
    writer.writeByte(TEXT);
    writer.writeUTF(MaxnWarm.class.getName());
    writer.writeByte(CLASS);
    writer.writeShort(count);
    writer.write(file, end, file.length - end);
    return changed.toByteArray();
  }

  /** The name in the constant whose index is at `place`. Both a class and a name with a type begin with theirs. */
  private static String nameOf(ByteBuffer bytes, int[] starts, int place) throws IOException {
    int text = starts[bytes.getChar(starts[bytes.getChar(place)] + 1)];
    return new String(bytes.array(), text + 3, bytes.getChar(text + 1), "UTF-8");
  }
}
