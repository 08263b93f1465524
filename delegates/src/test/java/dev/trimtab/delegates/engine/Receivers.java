package dev.trimtab.delegates.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetupTest;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.function.ToIntFunction;

/** The webhooks and the mail server that process-test.yml names, on this machine. */
final class Receivers {
  static final String SECRET = "s3cr3t";
  static final Receivers RUNNING = new Receivers();

  final GreenMail mail = new GreenMail(ServerSetupTest.SMTP.dynamicPort());

  private final HttpServer web;
  private final Map<String, List<JsonNode>> posts = new ConcurrentHashMap<>();
  private final Map<String, ToIntFunction<HttpExchange>> replies = new ConcurrentHashMap<>();

  private Receivers() {
    try {
      web = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    web.createContext("/", this::receive);
    web.setExecutor(Executors.newCachedThreadPool());
    web.start();
    mail.start();
    mail.setUser("trimtab@example.com", "trimtab", SECRET);
  }

  String url() {
    return "http://127.0.0.1:" + web.getAddress().getPort() + "/" + SECRET;
  }

  List<JsonNode> posts(String channel) {
    return posts.computeIfAbsent(channel, name -> new CopyOnWriteArrayList<>());
  }

  /** Sets a channel's status, and perhaps headers. It is 200 otherwise. */
  void reply(String channel, ToIntFunction<HttpExchange> reply) {
    replies.put(channel, reply);
  }

  void reset() throws Exception {
    posts.clear();
    replies.clear();
    mail.purgeEmailFromAllMailboxes();
    mail.getUserManager().getUser("trimtab").setPassword(SECRET);
  }

  private void receive(HttpExchange exchange) throws IOException {
    try (exchange) {
      String channel = exchange.getRequestURI().getPath().replaceAll(".*/", "");
      posts(channel).add(new ObjectMapper().readTree(exchange.getRequestBody()));
      exchange.sendResponseHeaders(
          replies.getOrDefault(channel, any -> 200).applyAsInt(exchange), -1);
    }
  }
}
