package orchestrate;

import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.runner.InfraControl;

/** Ends an iteration when its time is up. JMH's loop counts calls, but stops only on a flag. */
final class JmhAlarm extends Thread {
  private record Setting(InfraControl control, long deadline) {}

  private volatile Setting setting;

  JmhAlarm() {
    super("orchestrate-alarm");
    setDaemon(true);
  }

  void set(InfraControl control, long timeNs) {
    if (timeNs == 0) {
      control.announceDone();
      return;
    }
    setting = new Setting(control, System.nanoTime() + timeNs);
    LockSupport.unpark(this);
  }

  @Override
  public void run() {
    while (true) {
      Setting now = setting;
      long left = now == null ? 0 : now.deadline - System.nanoTime();
      if (left > 0) {
        LockSupport.parkNanos(left);
        continue;
      }
      if (now != null) {
        now.control.announceDone();
      }
      LockSupport.park();
    }
  }
}
