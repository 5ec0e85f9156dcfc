//+ -Dxstats.jmx=yes
//+ -Dxstats.statsmask=none
package com.acme;

import dev.xstats.annotations.*;
import java.lang.management.ManagementFactory;
import javax.management.*;
import javax.management.openmbean.TabularData;

@StatsTable
enum Net {
  @IntVal(category = 'P') PUT
}

class Main {
  static Long puts(MBeanServerConnection connection) throws Exception {
    //> ObjectName xstats
    return puts;
  }

  public static void main(String[] args) throws Exception {
    NetStats.recordPut(1);
    puts(ManagementFactory.getPlatformMBeanServer());
    NetStats.recordPut(2);
    System.out.println("puts " + puts(ManagementFactory.getPlatformMBeanServer()));
    //= ^puts 1$
  }
}
